// The benchmark of ../README.md. Usage: bench ASSET TICKS

#include "support.h"

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  WavesmithLevel *level = load_level(argv[1]);
  WavesmithDirector *director;
  OK(wavesmith_director_from_level(level, 1, &director));
  long long sum = 0;
  for (long long left = strtoll(argv[2], NULL, 10); left > 0; left--) {
    WavesmithTick tick;
    OK(wavesmith_director_tick(director, NULL, &tick));
    for (size_t index = 0; index < tick.order_count; index++) {
      const WavesmithSpawnOrder *order = &tick.orders[index];
      sum += (long long)order->kind + order->count + order->position.x;
      OK(wavesmith_director_report(director, &order->ticket, WAVESMITH_FATE_KILLED, 0));
    }
  }
  printf("%lld\n", sum);
  wavesmith_director_free(director);
  wavesmith_level_free(level);
  return 0;
}
