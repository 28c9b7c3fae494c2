// Plays a level against a player who takes one hit point a tick from every enemy. Usage: game keep.wavec

#include <stdio.h>
#include <stdlib.h>

#include <wavesmith.h>

enum { MAX_ENEMIES = 256 };

typedef struct {
  WavesmithTicket ticket;
  int64_t hp;
} Enemy;

static Enemy enemies[MAX_ENEMIES];
static size_t enemy_count;

static void check(WavesmithResult result) {
  if (result < 0) {
    fprintf(stderr, "%s\n", wavesmith_last_error());
    exit(1);
  }
}

static WavesmithLevel *load_level(const char *path) {
  static char bytes[1 << 20];
  FILE *file = fopen(path, "rb");
  if (!file) {
    perror(path);
    exit(1);
  }
  size_t length = fread(bytes, 1, sizeof bytes, file);
  fclose(file);

  WavesmithLevel *level;
  check(wavesmith_level_from_bytes(bytes, length, &level));
  return level;
}

static void announce(const WavesmithEvent *event) {
  if (event->type == WAVESMITH_EVENT_SEGMENT_STARTED) {
    printf("%s, round %u\n", event->name, event->round);
  } else if (event->type == WAVESMITH_EVENT_EMIT) {
    const char *track = "none";
    check(wavesmith_properties_text(event->payload, "track", &track));
    printf("  %s: %s\n", event->name, track);
  }
}

static void spawn(WavesmithDirector *director, const WavesmithSpawnOrder *order) {
  const WavesmithValue *properties;
  int64_t hp = 10; // It stays so if the kind has no `hp`.
  check(wavesmith_director_properties(director, order, &properties));
  check(wavesmith_properties_integer(properties, "hp", &hp));
  printf("  %u %s with %d hp at (%d, %d)\n", order->count, order->kind_name, (int)hp, order->position.x,
         order->position.y);

  for (uint32_t member = 0; member < order->count; member++) {
    if (enemy_count < MAX_ENEMIES) {
      enemies[enemy_count++] = (Enemy){order->ticket, hp};
    } else {
      check(wavesmith_director_report(director, &order->ticket, WAVESMITH_FATE_NOT_PLACED, 0));
    }
  }
}

static void fight(WavesmithDirector *director) {
  for (size_t index = enemy_count; index-- > 0;) {
    if (--enemies[index].hp <= 0) {
      check(wavesmith_director_report(director, &enemies[index].ticket, WAVESMITH_FATE_KILLED, 0));
      enemies[index] = enemies[--enemy_count];
    }
  }
}

int main(int argc, char **argv) {
  WavesmithLevel *level = load_level(argc > 1 ? argv[1] : "keep.wavec");
  WavesmithDirector *director;
  check(wavesmith_director_from_level(level, 42, &director));

  const WavesmithPosition gates[] = {{0, 0, 0}, {100, 0, 0}};
  const WavesmithSpots spots = {.points = gates, .point_count = 2};
  WavesmithTick tick;
  do {
    check(wavesmith_director_tick(director, &spots, &tick));
    for (size_t index = 0; index < tick.event_count; index++) announce(&tick.events[index]);
    for (size_t index = 0; index < tick.order_count; index++) spawn(director, &tick.orders[index]);
    fight(director);
  } while (!tick.finished);
  puts("The keep holds.");

  wavesmith_director_free(director);
  wavesmith_level_free(level);
  return 0;
}
