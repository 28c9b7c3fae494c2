// Plays the cases of ../README.md. Usage: player CASES OUT

#include <inttypes.h>
#include <string.h>

#include "support.h"

enum { MAX_SPOTS = 64, MAX_ORDERS = 1 << 16, MAX_TEXT = 1024 };

typedef struct {
  WavesmithLevel *level;
  WavesmithDirector *director;
  WavesmithPosition points[MAX_SPOTS];
  WavesmithRegion regions[MAX_SPOTS];
  WavesmithSpots spots;
  WavesmithTicket tickets[MAX_ORDERS];
  size_t ticket_count;
  FILE *script, *out;
} Player;

static const char *const EVENT_TYPES[] = {
    [WAVESMITH_EVENT_SEGMENT_STARTED] = "segment_started",
    [WAVESMITH_EVENT_SEGMENT_ENDED] = "segment_ended",
    [WAVESMITH_EVENT_STAGE] = "stage",
    [WAVESMITH_EVENT_CHECKPOINT] = "checkpoint",
    [WAVESMITH_EVENT_RESTARTED] = "restarted",
    [WAVESMITH_EVENT_SCROLL] = "scroll",
    [WAVESMITH_EVENT_EMIT] = "emit",
    [WAVESMITH_EVENT_DISMISS] = "dismiss",
    [WAVESMITH_EVENT_WAITING] = "waiting",
    [WAVESMITH_EVENT_INCOMING] = "incoming",
    [WAVESMITH_EVENT_FINISHED] = "finished",
};

static void read_word(FILE *file, char word[MAX_TEXT]) { EXPECT(fscanf(file, "%1023s", word) == 1); }

static int64_t number(Player *player) {
  char word[MAX_TEXT];
  read_word(player->script, word);
  return strtoll(word, NULL, 10);
}

static WavesmithPosition point(Player *player) {
  WavesmithPosition it;
  it.x = (int32_t)number(player);
  it.y = (int32_t)number(player);
  it.z = (int32_t)number(player);
  return it;
}

static const WavesmithTicket *ticket(Player *player) {
  size_t index = (size_t)number(player);
  EXPECT(index < player->ticket_count);
  return &player->tickets[index];
}

static uint64_t now(Player *player) {
  uint64_t tick;
  OK(wavesmith_director_now(player->director, &tick));
  return tick;
}

static void print_or_dash(FILE *out, bool exists, int64_t value) {
  if (exists) {
    fprintf(out, " %" PRId64, value);
  } else {
    fputs(" -", out);
  }
}

static void print_order(Player *player, uint64_t tick, const WavesmithSpawnOrder *it) {
  const WavesmithValue *properties;
  uint64_t ticket_number;
  int64_t hp = 0;
  OK(wavesmith_ticket_number(&it->ticket, &ticket_number));
  OK(wavesmith_director_properties(player->director, it, &properties));
  WavesmithResult has_hp = wavesmith_properties_integer(properties, "hp", &hp);
  NO_ERROR(has_hp);

  fprintf(player->out, "order %" PRIu64 " %s %u %u %d %d %d %d", tick, it->kind_name, it->entry, it->count, it->speed,
          it->position.x, it->position.y, it->position.z);
  print_or_dash(player->out, it->spot != WAVESMITH_ABSENT, it->spot);
  fprintf(player->out, " %u %u %u %" PRIu64, it->group, it->member, it->members, ticket_number);
  print_or_dash(player->out, has_hp == WAVESMITH_OK, hp);
  fputc('\n', player->out);
}

static void run_tick(Player *player) {
  uint64_t time = now(player);
  WavesmithTick tick;
  OK(wavesmith_director_tick(player->director, &player->spots, &tick));
  for (size_t index = 0; index < tick.event_count; index++) {
    const WavesmithEvent *it = &tick.events[index];
    fprintf(player->out, "event %" PRIu64 " %s %s\n", time, EVENT_TYPES[it->type], *it->name ? it->name : "-");
  }
  for (size_t index = 0; index < tick.order_count; index++) {
    print_order(player, time, &tick.orders[index]);
    EXPECT(player->ticket_count < MAX_ORDERS);
    player->tickets[player->ticket_count++] = tick.orders[index].ticket;
  }
}

static void new_director(Player *player, uint64_t seed) {
  wavesmith_director_free(player->director);
  OK(wavesmith_director_from_level(player->level, seed, &player->director));
}

static void save(Player *player, bool restores) {
  WavesmithBuffer bytes;
  OK(wavesmith_director_save(player->director, &bytes));
  if (restores) {
    new_director(player, 0);
    OK(wavesmith_director_restore(player->director, bytes.data, bytes.length));
  } else {
    fprintf(player->out, "save %" PRIu64 " ", now(player));
    for (size_t index = 0; index < bytes.length; index++) fprintf(player->out, "%02x", bytes.data[index]);
    fputc('\n', player->out);
  }
  wavesmith_buffer_free(&bytes);
}

static void obey(Player *player, const char *command) {
  WavesmithDirector *director = player->director;
  WavesmithSpots *spots = &player->spots;
  if (strcmp(command, "tick") == 0) {
    for (int64_t left = number(player); left > 0; left--) run_tick(player);
  } else if (strcmp(command, "seed") == 0) {
    uint64_t high = (uint64_t)number(player);
    new_director(player, high << 32 | (uint64_t)number(player));
  } else if (strcmp(command, "clear_spots") == 0) {
    spots->point_count = spots->region_count = 0;
  } else if (strcmp(command, "point") == 0) {
    EXPECT(spots->point_count < MAX_SPOTS);
    player->points[spots->point_count++] = point(player);
  } else if (strcmp(command, "region") == 0) {
    EXPECT(spots->region_count < MAX_SPOTS);
    player->regions[spots->region_count].min = point(player);
    player->regions[spots->region_count++].max = point(player);
  } else if (strcmp(command, "focus") == 0) {
    WavesmithPosition focus = point(player);
    OK(wavesmith_director_set_focus(director, focus.x, focus.y, focus.z));
  } else if (strcmp(command, "signal") == 0) {
    char name[MAX_TEXT];
    int32_t signal;
    read_word(player->script, name);
    OK(wavesmith_level_signal(player->level, name, &signal));
    int64_t numerator = number(player);
    OK(wavesmith_director_set_signal(director, signal, numerator, number(player)));
  } else if (strcmp(command, "died") == 0 || strcmp(command, "set_weight") == 0) {
    uint32_t entry = (uint32_t)number(player);
    uint32_t amount = (uint32_t)number(player);
    WavesmithResult result = *command == 'd' ? wavesmith_director_died(director, entry, amount, NULL)
                                             : wavesmith_director_set_weight(director, entry, amount);
    EXPECT(result == WAVESMITH_OK || result == WAVESMITH_ERROR_RANGE);
  } else if (strcmp(command, "kill") == 0) {
    NO_ERROR(wavesmith_director_report(director, ticket(player), WAVESMITH_FATE_KILLED, 0));
  } else if (strcmp(command, "despawn") == 0) {
    NO_ERROR(wavesmith_director_report_all(director, ticket(player), WAVESMITH_FATE_DESPAWNED, 0, NULL));
  } else if (strcmp(command, "save") == 0 || strcmp(command, "restore") == 0) {
    save(player, *command == 'r');
  } else {
    fail(__FILE__, __LINE__, command);
  }
}

static const char *path(const char *folder, const char *name, const char *ending) {
  static char text[4 * MAX_TEXT];
  EXPECT(snprintf(text, sizeof text, "%s/%s.%s", folder, name, ending) < (int)sizeof text);
  return text;
}

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  FILE *index = fopen(path(argv[1], "index", "txt"), "r");
  EXPECT(index);
  char name[MAX_TEXT];
  char command[MAX_TEXT];
  while (fscanf(index, "%1023s", name) == 1) {
    Player *player = calloc(1, sizeof *player);
    EXPECT(player);
    player->spots = (WavesmithSpots){.points = player->points, .regions = player->regions};
    player->level = load_level(path(argv[1], name, "wavec"));
    player->script = fopen(path(argv[1], name, "script"), "r");
    player->out = fopen(path(argv[2], name, "txt"), "w");
    EXPECT(player->script && player->out);
    while (fscanf(player->script, "%1023s", command) == 1) obey(player, command);
    EXPECT(fclose(player->script) == 0 && fclose(player->out) == 0);
    wavesmith_director_free(player->director);
    wavesmith_level_free(player->level);
    free(player);
  }
  fclose(index);
  return 0;
}
