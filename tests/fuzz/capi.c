// Fuzzes the C ABI: the input chooses calls and their arguments, and every pointer that comes back is read. Any result will do
// but a caught panic. It runs in the repository's root.

#include <string.h>

#include "../bindings/c/support.h"

#define CALL(call) EXPECT((call) != WAVESMITH_ERROR_INTERNAL)
#define GAVE(call) (result = (call), EXPECT(result != WAVESMITH_ERROR_INTERNAL), result == WAVESMITH_OK)
#define KEPT_ORDERS 16

static WavesmithLevel *levels[3];
static const uint8_t *input, *input_end;
static WavesmithResult result;
static WavesmithSpawnOrder orders[KEPT_ORDERS];
static size_t order_count;
// Keeps the reads from being optimised away.
static volatile size_t bytes_read;

static uint8_t next_byte(void) { return input < input_end ? *input++ : 0; }

// Mostly small, so that it is often a valid id.
static int64_t next_number(void) {
  static const int64_t edges[] = {-1, 99, 65535, 65536, INT32_MAX, INT32_MIN, UINT32_MAX, INT64_MAX, INT64_MIN};
  uint8_t byte = next_byte();
  return byte < 200 ? byte % 8 : edges[byte % 9];
}

static int32_t next_id(void) { return (int32_t)next_number(); }

// One that a tick gave, perhaps with a damaged ticket.
static WavesmithSpawnOrder next_order(void) {
  uint8_t choice = next_byte();
  WavesmithSpawnOrder order = orders[choice % KEPT_ORDERS];
  if (choice >= 224) order.ticket.bytes[next_byte() % sizeof order.ticket.bytes] ^= choice;
  if (choice >= 248) order.kind = next_id();
  return order;
}

static void read_text(const char *text) { bytes_read += text ? strlen(text) : 0; }

static void read_value(const WavesmithValue *value) {
  if (!value) return;
  read_text(value->name);
  read_text(value->text);
  for (size_t i = 0; i < value->item_count; i++) read_value(&value->items[i]);
}

static void tick(WavesmithDirector *director, const WavesmithSpots *spots) {
  WavesmithTick out;
  if (!GAVE(wavesmith_director_tick(director, spots, &out))) return;
  for (size_t i = 0; i < out.order_count; i++) {
    read_text(out.orders[i].kind_name);
    orders[order_count++ % KEPT_ORDERS] = out.orders[i];
  }
  for (size_t i = 0; i < out.event_count; i++) {
    read_text(out.events[i].name);
    read_value(out.events[i].payload);
    if (out.events[i].order) orders[order_count++ % KEPT_ORDERS] = *out.events[i].order;
  }
  for (size_t i = 0; i < out.dismissed_count; i++) bytes_read += out.dismissed[i].bytes[11];
}

static void report(WavesmithDirector *director, const WavesmithSpots *spots) {
  uint8_t choice = next_byte();
  WavesmithTicket ticket = next_order().ticket;
  int32_t a = next_id();
  int64_t b = next_number(), c = next_number();
  uint32_t count;
  switch (choice % 12) {
    case 0: CALL(wavesmith_director_report(director, &ticket, a, (uint64_t)b)); break;
    case 1: CALL(wavesmith_director_report_all(director, &ticket, a, (uint64_t)b, &count)); break;
    case 2: CALL(wavesmith_director_report_health(director, &ticket, (uint32_t)a, (uint32_t)b)); break;
    case 3: CALL(wavesmith_director_died(director, (uint32_t)a, (uint32_t)b, &count)); break;
    case 4: CALL(wavesmith_director_despawn_all(director)); break;
    case 5: CALL(wavesmith_director_adopt(director, a, (uint32_t)b, (int32_t)c, &orders[0].ticket)); break;
    case 6: CALL(wavesmith_director_set_signal(director, a, b, c)); break;
    case 7: CALL(wavesmith_director_set_weight(director, (uint32_t)a, (uint32_t)b)); break;
    case 8: CALL(wavesmith_director_set_focus(director, a, (int32_t)b, (int32_t)c)); break;
    case 9: CALL(wavesmith_director_set_foci(director, spots->points, spots->point_count)); break;
    case 10: CALL(wavesmith_director_set_spot_set(director, a, spots)); break;
    default: CALL(wavesmith_director_reset_spot_set(director, a));
  }
}

static void ask(WavesmithDirector *director, const WavesmithSpots *spots) {
  uint8_t choice = next_byte();
  WavesmithSpawnOrder order = next_order();
  int32_t id = next_id();
  uint32_t round = (uint32_t)next_number();
  const WavesmithValue *value;
  const WavesmithForecast *forecasts;
  const WavesmithStatus *statuses;
  WavesmithProgress progress;
  WavesmithWave wave;
  uint64_t number;
  size_t count;
  switch (choice % 8) {
    case 0:
      if (GAVE(wavesmith_director_properties(director, &order, &value))) read_value(value);
      break;
    case 1:
      if (GAVE(wavesmith_director_properties_of(director, &order.ticket, &value))) read_value(value);
      break;
    case 2:
      if (GAVE(wavesmith_director_forecast(director, id, round, &forecasts, &count)))
        while (count--) bytes_read += (size_t)forecasts[count].kind;
      break;
    case 3:
      if (GAVE(wavesmith_director_why(director, spots, &statuses, &count)))
        while (count--) read_text(statuses[count].description);
      break;
    case 4:
      if (GAVE(wavesmith_director_refresh_order(director, &order))) read_text(order.kind_name);
      break;
    case 5: CALL(wavesmith_director_ticks_to_next_spawn(director, spots, &number)); break;
    case 6:
      CALL(wavesmith_director_most_alive(director, id, &number));
      CALL(wavesmith_director_table_load(director, id, &number));
      CALL(wavesmith_director_camp_alive(director, id, &number));
      CALL(wavesmith_director_stage(director, &order.ticket, &id));
      CALL(wavesmith_director_kind_of(director, &order.ticket, &id));
      break;
    default:
      CALL(wavesmith_director_progress(director, &progress));
      CALL(wavesmith_director_wave(director, &wave));
      CALL(wavesmith_director_next_wave(director, &wave));
  }
}

// Calls that replace the director's state, some of them with the other's.
static void jump(WavesmithDirector *director, WavesmithDirector *other, const WavesmithSpots *spots) {
  uint8_t choice = next_byte();
  int32_t id = next_id();
  uint32_t number = (uint32_t)next_number();
  WavesmithBuffer buffer = {0};
  const WavesmithLoss *losses = NULL;
  size_t count = 0;
  switch (choice % 9) {
    case 0: CALL(wavesmith_director_restart_at_checkpoint(director)); break;
    case 1: CALL(wavesmith_director_start_at(director, id, number)); break;
    case 2: CALL(wavesmith_director_fast_forward(director, number % 256, spots)); break;
    case 3: CALL(wavesmith_director_clone_from(director, id ? other : director)); break;
    case 4: CALL(wavesmith_director_reload(director, levels[number % 3], &losses, &count)); break;
    case 5:
      OK(wavesmith_director_save(other, &buffer));
      CALL(wavesmith_director_restore(director, buffer.data, buffer.length));
      break;
    case 6:
      OK(wavesmith_director_save_patchable(other, &buffer));
      OK(wavesmith_director_restore_patchable(director, buffer.data, buffer.length, &losses, &count));
      break;
    case 7: CALL(wavesmith_director_record(director, number % 100000)); break;
    default: CALL(wavesmith_director_recording(director, &buffer));
  }
  while (count--) read_text(losses[count].message);
  wavesmith_buffer_free(&buffer);
}

static void next_position(WavesmithPosition *position) {
  position->x = next_id();
  position->y = next_id();
  position->z = next_id();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  if (!levels[0]) {
    levels[0] = load_level("tests/frozen/live/level.wavec");
    levels[1] = load_level("tests/frozen/script/level.wavec");
    levels[2] = load_level("tests/frozen/jitter/level.wavec");
  }
  input = data;
  input_end = data + size;
  memset(orders, 0, sizeof orders);
  order_count = 0;

  WavesmithDirector *directors[2];
  for (size_t i = 0; i < 2; i++) OK(wavesmith_director_from_level(levels[next_byte() % 3], i, &directors[i]));
  WavesmithPosition points[3] = {{0, 0, 0}, {9, 0, 9}, {50, 0, 0}};
  WavesmithRegion region = {{0, 0, 0}, {9, 9, 9}};
  WavesmithSpots spots = {points, 3, &region, 1};
  while (input < input_end) {
    uint8_t choice = next_byte();
    WavesmithDirector *director = directors[choice >> 7], *other = directors[!(choice >> 7)];
    switch (choice % 8) {
      case 0: jump(director, other, &spots); break;
      case 1: ask(director, &spots); break;
      case 2:
      case 3: report(director, &spots); break;
      case 4:
        spots.point_count = next_byte() % 4;
        spots.region_count = next_byte() % 2;
        next_position(&points[0]);
        next_position(&region.min);
        next_position(&region.max);
        break;
      default:
        for (int ticks = choice / 8 % 16; ticks >= 0; ticks--) tick(director, &spots);
    }
  }
  for (size_t i = 0; i < 2; i++) wavesmith_director_free(directors[i]);
  return 0;
}
