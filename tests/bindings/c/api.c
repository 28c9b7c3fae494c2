// Tests the C ABI as a game uses it. Usage: api TOUR.wave RECORDING, where the recording is a file to write.

#include <string.h>

#include "support.h"

static const char *tour_path;
static WavesmithLevel *tour;

static bool same(const char *left, const char *right) { return strcmp(left, right) == 0; }

static bool error_has(const char *text) { return strstr(wavesmith_last_error(), text) != NULL; }

static WavesmithLevel *compile(const char *source) {
  WavesmithCompiler *compiler;
  WavesmithLevel *level;
  OK(wavesmith_compiler_new(&compiler));
  OK(wavesmith_compiler_compile(compiler, "test.wave", source, strlen(source), &level));
  wavesmith_compiler_free(compiler);
  return level;
}

static WavesmithDirector *start(const WavesmithLevel *level) {
  WavesmithDirector *director;
  OK(wavesmith_director_from_level(level, 1, &director));
  return director;
}

/// A director that alone keeps its level alive.
static WavesmithDirector *start_source(const char *source) {
  WavesmithLevel *level = compile(source);
  WavesmithDirector *director = start(level);
  wavesmith_level_free(level);
  return director;
}

/// Runs up to and including a tick.
static WavesmithTick play_to(WavesmithDirector *director, uint64_t last) {
  WavesmithTick tick;
  uint64_t now;
  do {
    OK(wavesmith_director_now(director, &now));
    OK(wavesmith_director_tick(director, NULL, &tick));
  } while (now < last);
  return tick;
}

static int32_t id(WavesmithResult (*find)(const WavesmithLevel *, const char *, int32_t *), const char *name) {
  int32_t found;
  OK(find(tour, name, &found));
  return found;
}

static uint64_t ask(WavesmithResult (*query)(const WavesmithDirector *, uint64_t *), const WavesmithDirector *director) {
  uint64_t answer;
  OK(query(director, &answer));
  return answer;
}

static bool holds(WavesmithResult (*query)(const WavesmithDirector *, bool *), const WavesmithDirector *director) {
  bool answer;
  OK(query(director, &answer));
  return answer;
}

static bool has_name(WavesmithResult (*name_of)(const WavesmithLevel *, int32_t, const char **), int32_t thing,
                     const char *wanted) {
  const char *name;
  OK(name_of(tour, thing, &name));
  return same(name, wanted);
}

static void versions(void) {
  EXPECT(wavesmith_abi_version() == WAVESMITH_ABI_VERSION && strchr(wavesmith_version(), '.'));
  EXPECT(wavesmith_has_compiler());
}

static void assets(void) {
  WavesmithBuffer asset;
  WavesmithLevel *level;
  uint64_t fingerprints[2];
  OK(wavesmith_level_to_bytes(tour, &asset));
  EXPECT(wavesmith_level_from_bytes(asset.data, asset.length - 1, &level) == WAVESMITH_ERROR_ASSET && !level);
  EXPECT(wavesmith_level_from_bytes(NULL, 0, &level) == WAVESMITH_ERROR_ASSET);
  EXPECT(wavesmith_level_from_bytes(asset.data, (size_t)-1, &level) == WAVESMITH_ERROR_RANGE);
  EXPECT(wavesmith_level_from_bytes("spawn 1 bat", 11, &level) == WAVESMITH_ERROR_ASSET && error_has("`wave build`"));
  OK(wavesmith_level_from_bytes(asset.data, asset.length, &level));
  wavesmith_buffer_free(&asset);
  wavesmith_buffer_free(&asset);
  OK(wavesmith_level_fingerprint(level, &fingerprints[0]));
  OK(wavesmith_level_fingerprint(tour, &fingerprints[1]));
  EXPECT(fingerprints[0] == fingerprints[1]);
  wavesmith_level_free(level);

  wavesmith_buffer_free(NULL);
  wavesmith_level_free(NULL);
  wavesmith_director_free(NULL);
  wavesmith_compiler_free(NULL);
}

static void names(void) {
  WavesmithCounts counts;
  WavesmithRatio scale;
  uint32_t tick_rate;
  int32_t found;
  OK(wavesmith_level_counts(tour, &counts));
  EXPECT(counts.kinds == 4 && counts.signals == 1 && counts.segments == 2 && counts.camps == 1);
  EXPECT(counts.checkpoints == 1 && counts.events == 3 && counts.stages == 2 && counts.phases == 0 && counts.tables == 1);
  OK(wavesmith_level_tick_rate(tour, &tick_rate));
  OK(wavesmith_level_position_scale(tour, &scale));
  EXPECT(tick_rate == 50 && scale.numerator == 10 && scale.denominator == 1);

  EXPECT(has_name(wavesmith_level_kind_name, id(wavesmith_level_kind, "imp"), "imp"));
  EXPECT(has_name(wavesmith_level_signal_name, id(wavesmith_level_signal, "players"), "players"));
  EXPECT(has_name(wavesmith_level_segment_name, id(wavesmith_level_segment, "siege"), "siege"));
  EXPECT(has_name(wavesmith_level_camp_name, id(wavesmith_level_camp, "den"), "den"));
  EXPECT(has_name(wavesmith_level_checkpoint_name, id(wavesmith_level_checkpoint, "start"), "start"));
  EXPECT(has_name(wavesmith_level_event_name, id(wavesmith_level_event, "quake"), "quake"));
  EXPECT(has_name(wavesmith_level_spot_set_name, id(wavesmith_level_spot_set, "gates"), "gates"));
  EXPECT(has_name(wavesmith_level_table_name, id(wavesmith_level_table, "pack"), "pack"));
  OK(wavesmith_level_stage(tour, id(wavesmith_level_kind, "ogre"), "angry", &found));
  EXPECT(has_name(wavesmith_level_stage_name, found, "angry"));
  EXPECT(wavesmith_level_signal(tour, "playres", &found) == WAVESMITH_ERROR_UNKNOWN_NAME);
  EXPECT(same(wavesmith_last_error(), "the level has no signal called \"playres\""));
}

static void properties(void) {
  const WavesmithValue *grunt;
  const WavesmithValue *value;
  const char *text;
  double number;
  int64_t integer;
  bool flies = true;
  OK(wavesmith_level_properties(tour, id(wavesmith_level_kind, "grunt"), &grunt));
  EXPECT(grunt->type == WAVESMITH_VALUE_RECORD && grunt->item_count == 10 && same(grunt->items[0].name, "hp"));
  OK(wavesmith_properties_number(grunt, "wind_up", &number));
  OK(wavesmith_properties_integer(grunt, "wind_up", &integer));
  EXPECT(number == 1.5 && integer == 75);
  OK(wavesmith_properties_number(grunt, "shots", &number));
  OK(wavesmith_properties_bool(grunt, "flies", &flies));
  OK(wavesmith_properties_text(grunt, "title", &text));
  EXPECT(number == 0.5 && !flies && same(text, "Gr\xc3\xbcnt"));
  NONE(wavesmith_properties_number(grunt, "mana", &number));
  EXPECT(number == 0.5);
  EXPECT(wavesmith_properties_number(grunt, "mood", &number) == WAVESMITH_ERROR_TYPE);
  EXPECT(same(wavesmith_last_error(), "the property `mood` is a name, not a number"));

  OK(wavesmith_properties_get(grunt, "armour", &value));
  EXPECT(value->ratio.numerator == 1 && value->ratio.denominator == 4 && value->integer == 0);
  EXPECT(wavesmith_properties_get(value, "hp", &value) == WAVESMITH_ERROR_TYPE);
  OK(wavesmith_properties_get(grunt, "muzzle", &value));
  EXPECT(value->type == WAVESMITH_VALUE_VECTOR && value->item_count == 2 && value->items[1].number == 2.5);
  OK(wavesmith_properties_get(grunt, "loot", &value));
  OK(wavesmith_properties_get(value, "drops", &value));
  EXPECT(value->type == WAVESMITH_VALUE_LIST && same(value->items[0].text, "key") && value->items[0].text_length == 3);
  EXPECT(value->items[1].items[1].integer == 2);
}

static void orders_and_events(void) {
  WavesmithDirector *director = start(tour);
  WavesmithTick tick = play_to(director, 0);
  const WavesmithValue *record;
  const char *track;
  int64_t integer;
  EXPECT(tick.order_count == 3 && tick.event_count == 5 && !tick.dismissed && !tick.finished);
  const WavesmithSpawnOrder grunt = tick.orders[0];
  EXPECT(grunt.kind == id(wavesmith_level_kind, "grunt") && grunt.speed == WAVESMITH_ONE && !grunt.has_boss);
  EXPECT(grunt.source == WAVESMITH_SOURCE_SPAWN && grunt.spot_set == id(wavesmith_level_spot_set, "gates"));
  EXPECT(grunt.camp == WAVESMITH_ABSENT && tick.orders[2].source == WAVESMITH_SOURCE_CAMP && tick.orders[2].slot == 1);

  // The tick's arrays outlast other calls.
  OK(wavesmith_director_properties(director, &grunt, &record));
  OK(wavesmith_properties_integer(record, "hp", &integer));
  EXPECT(integer == 45);
  EXPECT(tick.events[0].segment == id(wavesmith_level_segment, "opening") && tick.events[0].round == 1);
  EXPECT(tick.events[1].checkpoint == 0 && tick.events[2].to.numerator == 60 && !tick.events[2].payload);
  OK(wavesmith_properties_text(tick.events[3].payload, "track", &track));
  OK(wavesmith_properties_integer(tick.events[4].payload, "strength", &integer));
  EXPECT(same(track, "drums") && integer == 2 && tick.events[4].event == id(wavesmith_level_event, "quake"));

  tick = play_to(director, 150);
  EXPECT(tick.dismissed_count == 2 && memcmp(&tick.dismissed[0], &grunt.ticket, sizeof grunt.ticket) == 0);
  OK(wavesmith_director_properties_of(director, &grunt.ticket, &record));
  OK(wavesmith_director_report(director, &grunt.ticket, WAVESMITH_FATE_DESPAWNED, 0));
  NONE(wavesmith_director_report(director, &grunt.ticket, WAVESMITH_FATE_DESPAWNED, 0));
  NONE(wavesmith_director_properties_of(director, &grunt.ticket, &record));

  tick = play_to(director, 250);
  EXPECT(tick.events[0].type == WAVESMITH_EVENT_INCOMING && tick.events[0].delay == 25);
  const WavesmithTicket ogre = tick.events[0].order->ticket;
  EXPECT(memcmp(&play_to(director, 275).orders[0].ticket, &ogre, sizeof ogre) == 0);
  play_to(director, 276);
  OK(wavesmith_director_report_health(director, &ogre, 1, 4));
  tick = play_to(director, 277);
  int32_t stage;
  OK(wavesmith_director_stage(director, &ogre, &stage));
  EXPECT(has_name(wavesmith_level_stage_name, stage, "angry") && tick.events[0].stage == stage);
  EXPECT(same(tick.events[1].name, "roar") && tick.events[1].has_boss && tick.events[1].payload->item_count == 0);
  EXPECT(tick.orders[0].has_boss && memcmp(&tick.orders[0].boss, &ogre, sizeof ogre) == 0);
  wavesmith_director_free(director);
}

static void reports_and_queries(void) {
  WavesmithDirector *director = start(tour);
  WavesmithRatio players;
  WavesmithProgress progress;
  WavesmithTicket imps;
  uint32_t wolf;
  uint32_t count;
  uint64_t total;
  int32_t kind;
  bool answer;
  OK(wavesmith_director_set_signal(director, 0, 6, 2));
  EXPECT(wavesmith_director_set_signal(director, 0, 1, 0) == WAVESMITH_ERROR_RANGE);
  OK(wavesmith_director_signal(director, 0, &players));
  EXPECT(players.numerator == 3 && players.denominator == 1);
  WavesmithTick tick = play_to(director, 0);
  OK(wavesmith_director_progress(director, &progress));
  EXPECT(progress.segment == 0 && progress.remaining == 6 && progress.time_left == 199 && progress.scroll.numerator == 60);

  OK(wavesmith_level_entry(tour, "pack", "wolf", &wolf));
  OK(wavesmith_director_set_weight(director, wolf, 7));
  OK(wavesmith_director_weight(director, wolf, &count));
  EXPECT(count == 7);
  OK(wavesmith_director_camp_is_full(director, 0, &answer));
  OK(wavesmith_director_table_load(director, 0, &total));
  OK(wavesmith_director_cap(director, &count));
  EXPECT(answer && total == 2 && count == 40 && ask(wavesmith_director_load, director) == 3);
  OK(wavesmith_director_report(director, &tick.orders[1].ticket, WAVESMITH_FATE_KILLED_AT, 0));
  OK(wavesmith_director_camp_alive(director, 0, &total));
  OK(wavesmith_director_alive(director, wolf, &count));
  EXPECT(total == 1 && count == 1);
  OK(wavesmith_director_died(director, wolf, 5, &count));
  EXPECT(count == 1);

  EXPECT(wavesmith_director_report(director, &tick.orders[0].ticket, WAVESMITH_FATE_SPLIT, 1ULL << 32) < 0);
  OK(wavesmith_director_report(director, &tick.orders[0].ticket, WAVESMITH_FATE_SPLIT, 3));
  OK(wavesmith_director_report_all(director, &tick.orders[0].ticket, WAVESMITH_FATE_KILLED, 0, &count));
  EXPECT(count == 3);

  const int32_t imp = id(wavesmith_level_kind, "imp");
  EXPECT(wavesmith_director_adopt(director, imp, 0, WAVESMITH_ROLE_SUPPORT, &imps) == WAVESMITH_ERROR_RANGE);
  OK(wavesmith_director_adopt(director, imp, 2, WAVESMITH_ROLE_REQUIRED, &imps));
  OK(wavesmith_director_kind_of(director, &imps, &kind));
  EXPECT(kind == imp && ask(wavesmith_director_head_count, director) == 2);
  OK(wavesmith_director_despawn_all(director));
  NONE(wavesmith_director_kind_of(director, &imps, &kind));
  EXPECT(!holds(wavesmith_director_is_finished, director) && !holds(wavesmith_director_is_quiet, director));
  wavesmith_director_free(director);

  director = start_source("cap: 1, spawn 2 bat");
  play_to(director, 0);
  EXPECT(holds(wavesmith_director_is_held_by_cap, director));
  wavesmith_director_free(director);
}

static void spots(void) {
  WavesmithDirector *director = start(tour);
  WavesmithSpots own;
  WavesmithTick tick;
  const int32_t gates = id(wavesmith_level_spot_set, "gates");
  OK(wavesmith_level_spots(tour, gates, &own));
  EXPECT(own.point_count == 1 && own.points[0].y == 20 && own.region_count == 1 && own.regions[0].max.x == 200);

  const WavesmithPosition points[] = {{7000, 8, 9}, {0, 0, 0}};
  OK(wavesmith_director_set_spot_set(director, gates, &(WavesmithSpots){.points = points, .point_count = 1}));
  EXPECT(play_to(director, 0).orders[0].position.x == 7000);
  OK(wavesmith_director_reset_spot_set(director, gates));
  EXPECT(play_to(director, 50).orders[0].position.x < 200);
  OK(wavesmith_director_set_foci(director, points, 1));
  EXPECT(play_to(director, 275).orders[0].position.x > 6900);

  EXPECT(wavesmith_director_tick(director, &(WavesmithSpots){.region_count = 1}, &tick) == WAVESMITH_ERROR_POINTER);
  EXPECT(tick.order_count == 0 && error_has("spots->regions"));
  wavesmith_director_free(director);
}

static void leashes(void) {
  WavesmithLeash leash;
  WavesmithLeashVerdict verdict;
  OK(wavesmith_level_leash(tour, 0, &leash));
  EXPECT(leash.tether == 30 && leash.breaks_at == 60 && leash.patience == 100 && leash.heals);
  OK(wavesmith_leash_check(&leash, 40, 500, &verdict));
  OK(wavesmith_leash_check(&leash, 40, 599, &verdict));
  EXPECT(verdict.state == WAVESMITH_LEASH_STATE_STRETCHED && !verdict.changed && leash.since == 500);
  OK(wavesmith_leash_check(&leash, 40, 600, &verdict));
  EXPECT(verdict.state == WAVESMITH_LEASH_STATE_BROKEN && verdict.changed && verdict.reset);
  leash.state = 9;
  EXPECT(wavesmith_leash_check(&leash, 40, 600, &verdict) == WAVESMITH_ERROR_RANGE);
}

static void looking_ahead(void) {
  WavesmithDirector *director = start(tour);
  const int32_t siege = id(wavesmith_level_segment, "siege");
  const int32_t *kinds;
  const WavesmithForecast *each;
  WavesmithForecast total;
  WavesmithWave wave;
  size_t count;
  uint64_t number;
  OK(wavesmith_level_spawnable_kinds(tour, &kinds, &count));
  EXPECT(count == 4);
  OK(wavesmith_level_spawnable_kinds_in(tour, 0, &kinds, &count));
  EXPECT(count == 1 && kinds[0] == id(wavesmith_level_kind, "grunt"));

  NONE(wavesmith_director_wave(director, &wave));
  play_to(director, 9);
  OK(wavesmith_director_next_wave(director, &wave));
  EXPECT(wave.segment == siege && wave.round == 1 && wave.number == 2 && wave.total == 4);
  OK(wavesmith_director_forecast(director, siege, 3, &each, &count));
  EXPECT(count == 2 && each[0].kind == id(wavesmith_level_kind, "ogre") && each[0].most == 3);
  OK(wavesmith_director_forecast_total(director, siege, 3, &total));
  EXPECT(total.kind == WAVESMITH_ABSENT && total.most == 6);
  OK(wavesmith_director_most_alive(director, id(wavesmith_level_kind, "wolf"), &number));
  EXPECT(number == 2);
  OK(wavesmith_director_ticks_to_next_spawn(director, NULL, &number));
  EXPECT(number == 40);
  wavesmith_director_free(director);

  director = start_source("segment raid { spawn 2 bat, spawn endless bat { every: 1s } }");
  OK(wavesmith_director_forecast_total(director, 0, 1, &total));
  EXPECT(total.fewest == 2 && total.most == WAVESMITH_ABSENT);
  NONE(wavesmith_director_most_alive(director, 0, &number));
  wavesmith_director_free(director);
}

static void rollback_and_jumps(void) {
  WavesmithDirector *director = start(tour);
  WavesmithDirector *copy;
  bool reached;
  NONE(wavesmith_director_restart_at_checkpoint(director));
  play_to(director, 9);
  OK(wavesmith_director_clone(director, &copy));
  play_to(director, 99);
  EXPECT(ask(wavesmith_director_checksum, director) != ask(wavesmith_director_checksum, copy));
  OK(wavesmith_director_clone_from(director, copy));
  OK(wavesmith_director_clone_from(director, director));
  EXPECT(ask(wavesmith_director_checksum, director) == ask(wavesmith_director_checksum, copy));
  wavesmith_director_free(copy);

  OK(wavesmith_director_reached(director, 0, &reached));
  OK(wavesmith_director_restart_at_checkpoint(director));
  EXPECT(reached && play_to(director, 0).events[0].type == WAVESMITH_EVENT_RESTARTED);
  NONE(wavesmith_director_start_at(director, 1, 4));
  OK(wavesmith_director_start_at(director, 1, 3));
  EXPECT(play_to(director, 0).events[1].round == 3);
  OK(wavesmith_director_fast_forward(director, 1000, NULL));
  EXPECT(holds(wavesmith_director_is_finished, director) && play_to(director, 0).finished);
  wavesmith_director_free(director);
}

static void saves(void) {
  WavesmithDirector *before = start_source("signal alarm: false, spawn 5 grunt { every: 1s, while: not alarm }");
  WavesmithDirector *after = start_source("spawn 9 grunt { every: 1s }");
  WavesmithBuffer save;
  const WavesmithLoss *losses;
  size_t count;
  play_to(before, 0);
  OK(wavesmith_director_set_signal(before, 0, 1, 1));
  OK(wavesmith_director_save(before, &save));
  EXPECT(wavesmith_director_restore(after, save.data, save.length) == WAVESMITH_ERROR_SAVE && error_has("another level"));
  EXPECT(wavesmith_director_restore(before, save.data, save.length / 2) == WAVESMITH_ERROR_SAVE);
  wavesmith_buffer_free(&save);

  OK(wavesmith_director_save_patchable(before, &save));
  wavesmith_director_free(before);
  OK(wavesmith_director_restore_patchable(after, save.data, save.length, &losses, &count));
  EXPECT(count == 1 && losses[0].type == WAVESMITH_LOSS_SIGNAL && same(losses[0].message, "the signal `alarm` is gone"));
  EXPECT(ask(wavesmith_director_head_count, after) == 1);
  wavesmith_buffer_free(&save);
  wavesmith_director_free(after);
}

static void reloads(void) {
  WavesmithDirector *director = start_source("kind grunt, emit go { to: north }, spawn 5 grunt { every: 1s }");
  WavesmithTick tick = play_to(director, 0);
  WavesmithSpawnOrder kept = tick.orders[0];
  const WavesmithLoss *losses;
  size_t count;
  for (int edit = 0; edit < 2; edit++) {
    WavesmithLevel *edited = compile("kind bat, kind grunt, at 9s { spawn 1 bat }, spawn 9 grunt { every: 1s }");
    OK(wavesmith_director_reload(director, edited, &losses, &count));
    EXPECT(count == 0 && !losses);
    wavesmith_level_free(edited);
  }
  // Nothing but the last tick still needs the first level.
  EXPECT(same(tick.orders[0].kind_name, "grunt") && same(tick.events[0].payload->items[0].text, "north"));

  WavesmithLevel *level;
  int32_t grunt;
  OK(wavesmith_director_level(director, &level));
  OK(wavesmith_level_kind(level, "grunt", &grunt));
  OK(wavesmith_director_refresh_order(director, &kept));
  play_to(director, 0);
  EXPECT(kept.kind == grunt && kept.kind == 1 && same(kept.kind_name, "grunt") && kept.count == 1);
  EXPECT(kept.source == WAVESMITH_SOURCE_SPAWN && kept.spawn != WAVESMITH_ABSENT);
  wavesmith_level_free(level);
  wavesmith_director_free(director);
}

static void why(void) {
  WavesmithDirector *director = start_source("spawn 2 tank { every: 5s }");
  const WavesmithStatus *statuses;
  size_t count;
  play_to(director, 0);
  OK(wavesmith_director_why(director, NULL, &statuses, &count));
  EXPECT(count == 1 && same(statuses[0].description, "spawn tank: waits 5.0s") && statuses[0].until == 300);
  EXPECT(statuses[0].activity == WAVESMITH_ACTIVITY_SPAWN && statuses[0].reason == WAVESMITH_REASON_NOT_UNTIL);
  wavesmith_director_free(director);
}

/// run.sh has the command replay the file.
static void recordings(const char *path) {
  WavesmithDirector *director = start(tour);
  WavesmithBuffer text;
  NONE(wavesmith_director_recording(director, &text));
  EXPECT(!text.data);
  OK(wavesmith_director_record(director, 1 << 20));
  OK(wavesmith_director_report(director, &play_to(director, 0).orders[1].ticket, WAVESMITH_FATE_KILLED, 0));
  play_to(director, 600);
  OK(wavesmith_director_recording(director, &text));
  FILE *file = fopen(path, "w");
  EXPECT(file && strlen((const char *)text.data) == text.length);
  EXPECT(fputs((const char *)text.data, file) >= 0 && fclose(file) == 0);
  wavesmith_buffer_free(&text);
  OK(wavesmith_director_stop_recording(director));
  NONE(wavesmith_director_recording(director, &text));
  wavesmith_director_free(director);
}

static void compiling(void) {
  WavesmithCompiler *compiler;
  WavesmithLevel *level;
  const WavesmithDiagnostic *diagnostics;
  const WavesmithInput *inputs;
  size_t count;
  OK(wavesmith_compiler_new(&compiler));
  const char *source = "\nspawn 12 bat { every: 1 }";
  EXPECT(wavesmith_compiler_compile(compiler, "cave.wave", source, strlen(source), &level) == WAVESMITH_ERROR_COMPILE);
  EXPECT(!level && error_has("cave.wave:2:23"));
  OK(wavesmith_compiler_diagnostics(compiler, &diagnostics, &count));
  EXPECT(count == 1 && diagnostics->severity == WAVESMITH_SEVERITY_ERROR && same(diagnostics->code, "missing-unit"));
  EXPECT(diagnostics->line == 2 && diagnostics->column == 23 && diagnostics->end_column == 24);
  EXPECT(same(diagnostics->file, "cave.wave") && strstr(diagnostics->json, "\"fixes\""));

  source = "import \"../bestiary.wave\"\nconst pack: 1\nspawn pack wolf";
  EXPECT(wavesmith_compiler_compile(compiler, "mods/a/den.wave", source, strlen(source), &level) < 0);
  OK(wavesmith_compiler_inputs(compiler, &inputs, &count));
  EXPECT(count == 1 && same(inputs[0].path, "mods/bestiary.wave") && !inputs[0].found);
  OK(wavesmith_compiler_insert_file(compiler, inputs[0].path, "kind wolf", 9));
  OK(wavesmith_compiler_set_constant(compiler, "pack", "3"));
  OK(wavesmith_compiler_compile(compiler, "mods/a/den.wave", source, strlen(source), &level));
  OK(wavesmith_compiler_remove_file(compiler, "mods/bestiary.wave"));
  NONE(wavesmith_compiler_remove_file(compiler, "mods/bestiary.wave"));
  WavesmithDirector *director = start(level);
  play_to(director, 0);
  EXPECT(ask(wavesmith_director_head_count, director) == 3);
  wavesmith_director_free(director);
  wavesmith_level_free(level);

  // Only `compile_file` reads the disk.
  char import[1024];
  EXPECT(snprintf(import, sizeof import, "import \"%s\"", tour_path) < (int)sizeof import);
  EXPECT(wavesmith_compiler_compile(compiler, "mod.wave", import, strlen(import), &level) < 0 && error_has("no such file"));
  EXPECT(wavesmith_compiler_compile_file(compiler, "missing.wave", &level) == WAVESMITH_ERROR_FILE);
  EXPECT(wavesmith_compiler_compile_file(compiler, ".", &level) == WAVESMITH_ERROR_FILE && error_has("not a file"));
  wavesmith_compiler_free(compiler);
}

int main(int argc, char **argv) {
  EXPECT(argc == 3);
  tour_path = argv[1];
  WavesmithCompiler *compiler;
  OK(wavesmith_compiler_new(&compiler));
  OK(wavesmith_compiler_compile_file(compiler, tour_path, &tour));
  wavesmith_compiler_free(compiler);

  versions();
  assets();
  names();
  properties();
  orders_and_events();
  reports_and_queries();
  spots();
  leashes();
  looking_ahead();
  rollback_and_jumps();
  saves();
  reloads();
  why();
  recordings(argv[2]);
  compiling();

  wavesmith_level_free(tour);
  puts("The C API does what its header says.");
  return 0;
}
