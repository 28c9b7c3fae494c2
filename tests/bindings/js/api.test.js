// Tests the package as a game uses it, mostly on ../tour.wave. run.sh sets ROOT, CASES and RECORDING.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Clock, Director, Level, WavesmithError, checkLeash, init } from "wavesmith";
import { Compiler } from "wavesmith/compiler";

const { ROOT, CASES, RECORDING } = process.env;

assert.throws(() => Level.fromBytes(new Uint8Array()), /await init\(\)/);
await assert.rejects(init(new Response("<!doctype html>")), /not Wavesmith's .wasm file/);
await init();
const compiler = await Compiler.load();

/** @type {(source: string | Uint8Array) => Level} */
function compile(source) {
  const { asset, diagnostics } = compiler.compile("test.wave", source);
  assert.ok(asset, diagnostics[0]?.rendered);
  return Level.fromBytes(asset);
}

/**
 * Runs up to and including a tick.
 * @type {(director: Director, last: number) => readonly import("wavesmith").SpawnOrder[]}
 */
function playTo(director, last) {
  while (director.now < last) director.tick();
  return director.tick();
}

/** @type {(call: () => unknown, code: string, message: RegExp) => void} */
const fails = (call, code, message) => assert.throws(call, (it) => it instanceof WavesmithError && it.code === code && message.test(it.message));

const tour = compile(readFileSync(join(ROOT, "tests/bindings/tour.wave")));

test("a level has names, and loads from its own bytes", () => {
  assert.deepEqual([tour.tickRate, tour.positionScale, tour.kinds], [50, 10, ["grunt", "ogre", "wolf", "imp"]]);
  assert.deepEqual([tour.signals, tour.segments, tour.camps, tour.stages], [["players"], ["opening", "siege"], ["den"], ["calm", "angry"]]);
  assert.equal(Level.fromBytes(tour.toBytes().buffer).fingerprint, tour.fingerprint);
  fails(() => Level.fromBytes(tour.toBytes().subarray(0, 40)), "asset", /cut short|damaged/);
  fails(() => tour.entry("pack", "cat"), "unknownName", /no entry called "cat"/);
  assert.throws(() => Level.fromBytes("spawn 1 bat"), TypeError);
});

test("properties are plain objects", () => {
  assert.deepEqual(tour.properties("grunt"), {
    hp: 30,
    armour: 0.25,
    wind_up: 1.5,
    shots: 0.5,
    flies: false,
    title: "Grünt",
    mood: "calm",
    muzzle: [1, 2.5],
    moves: ["wander", "chase"],
    loot: { gold: 3, drops: ["key", [1, 2]] },
  });
  const odd = compile("kind bat { __proto__ { hp: -1 } }, spawn 1 bat").properties("bat");
  assert.deepEqual([odd.hp, Object.entries(odd)], [undefined, [["__proto__", { hp: -1 }]]]);
});

test("orders and events", () => {
  const director = new Director(tour, 1);
  const [grunt, , wolf] = director.tick();
  assert.deepEqual([grunt.kind, grunt.speed, grunt.source, grunt.spotSet, grunt.camp], ["grunt", 1, "spawn", "gates", undefined]);
  assert.deepEqual([wolf.camp, wolf.slot, wolf.spot], ["den", 1, undefined]);
  assert.deepEqual(director.events, [
    { type: "segmentStarted", name: "opening", round: 1 },
    { type: "checkpoint", name: "start" },
    { type: "scroll", from: 60, to: 60, over: 0 },
    { type: "emit", name: "music", payload: { track: "drums" }, boss: undefined },
    { type: "emit", name: "quake", payload: { strength: 2 }, boss: undefined },
  ]);

  playTo(director, 150);
  assert.equal(director.dismissed[0], grunt.ticket);
  assert.equal(director.properties(JSON.parse(JSON.stringify(grunt))).hp, 45);
  assert.equal(director.propertiesOf(grunt.ticket).hp, 45);
  assert.deepEqual([director.report(grunt.ticket, "despawned"), director.report(grunt.ticket, "despawned")], [true, false]);
  assert.equal(director.propertiesOf(grunt.ticket), undefined);

  playTo(director, 250);
  const [{ order: ogre, delay }] = director.events;
  assert.deepEqual(playTo(director, 250 + delay), [ogre]);
  director.tick();
  director.reportHealth(ogre.ticket, 0.51, 1);
  assert.deepEqual([director.tick(), director.stage(ogre.ticket)], [[], "calm"]);
  director.reportHealth(ogre.ticket, -2.5, 400);
  assert.deepEqual([director.tick()[0].boss, director.events[1].boss, director.stage(ogre.ticket)], [ogre.ticket, ogre.ticket, "angry"]);
});

test("reports and queries", () => {
  const director = new Director(tour, 1);
  director.setSignal("players", 0.1 + 0.7);
  assert.equal(director.signal("players"), 0.8);
  director.setSignal("players", 3);
  const [grunt, first] = director.tick();
  const wolf = tour.entry("pack", "wolf");
  assert.deepEqual(director.progress, {
    segment: "opening",
    round: 1,
    rounds: 1,
    remaining: 6,
    time: 1,
    timeLeft: 199,
    scroll: 60,
    distance: 1.2,
    finished: false,
  });
  assert.deepEqual([director.cap, director.load, director.tableLoad("pack"), director.campIsFull("den")], [40, 3, 2, true]);
  assert.deepEqual([director.isFinished, director.isQuiet, director.isHeldByCap], [false, false, false]);
  assert.deepEqual([director.setWeight(wolf, 7), director.weight(wolf)], [true, 7]);
  director.report(first.ticket, { killedAt: 0 });
  assert.deepEqual([director.campAlive("den"), director.alive(wolf), director.died(wolf, 5)], [1, 1, 1]);
  director.report(grunt.ticket, { split: 3 });
  assert.equal(director.reportAll(grunt.ticket, "killed"), 3);

  const imps = director.adopt("imp", 2, "support");
  assert.deepEqual([director.kindOf(imps), director.headCount], ["imp", 2]);
  director.despawnAll();
  assert.equal(director.kindOf(imps), undefined);
});

test("in every case, whatever an order names can be asked about, alive or not", () => {
  let count = 0;
  for (const name of readFileSync(join(CASES, "index.txt"), "utf8").trimEnd().split("\n")) {
    const level = Level.fromBytes(readFileSync(join(CASES, `${name}.wavec`)));
    const director = new Director(level, 1);
    // A plain schedule keeps records only from its first report on.
    director.report(director.adopt(level.kinds[0]), "despawned");
    const spots = { points: Array.from({ length: 8 }, (_, x) => ({ x, y: 0 })) };
    for (let tick = 0; tick < 3000; tick++) {
      for (const order of director.tick(spots)) {
        const { entry, kind, ticket, camp } = order;
        assert.equal(director.kindOf(ticket), kind, name);
        assert.deepEqual(director.propertiesOf(ticket), director.properties(order), name);
        const before = director.alive(entry);
        assert.equal(director.reportAll(ticket, "killed"), order.count, name);
        assert.equal(director.alive(entry), before - order.count, name);
        assert.deepEqual([director.died(entry, 0), director.kindOf(ticket), director.stage(ticket)], [0, undefined, undefined], name);
        const weight = director.weight(entry);
        assert.equal(director.setWeight(entry, weight ?? 1), weight !== undefined, name);
        if (camp) assert.ok(director.campAlive(camp) >= 0, name);
        count++;
      }
    }
  }
  assert.ok(count > 1000);
});

test("spots and leashes", () => {
  const director = new Director(tour, 1);
  const corner = (x, y) => ({ x, y, z: 0 });
  assert.deepEqual(tour.spots("gates"), { points: [corner(10, 20)], regions: [{ min: corner(100, 100), max: corner(200, 200) }] });
  director.setSpotSet("gates", { points: [{ x: 6999.6, y: -0.2 }] });
  assert.deepEqual(director.tick()[0].position, corner(7000, 0));
  director.resetSpotSet("gates");
  assert.ok(playTo(director, 50)[0].position.x < 200);
  director.setFoci([corner(7000, 0)]);
  assert.ok(playTo(director, 275)[0].position.x > 6900);

  const leash = tour.leash("den");
  assert.deepEqual(checkLeash(leash, 40.2, 500), { state: "stretched", changed: true, reset: false });
  assert.deepEqual(leash, { tether: 30, breaksAt: 60, patience: 100, heals: true, state: "stretched", since: 500 });
  assert.deepEqual(checkLeash(leash, 40, 600), { state: "broken", changed: true, reset: true });
});

test("looking ahead, and why", () => {
  const director = new Director(tour, 1);
  assert.deepEqual([tour.spawnableKinds().length, tour.spawnableKindsIn("siege"), director.wave()], [4, ["ogre", "imp"], undefined]);
  playTo(director, 9);
  assert.deepEqual(director.nextWave(), { segment: "siege", round: 1, number: 2, total: 4 });
  assert.deepEqual(director.forecast("siege", 3).map(({ kind, most }) => `${most} ${kind}`), ["3 ogre", "3 imp"]);
  assert.deepEqual([director.forecastTotal("siege", 3).most, director.mostAlive("wolf"), director.ticksToNextSpawn()], [6, 2, 40]);
  const { reason, until, description } = director.why().find((it) => it.activity === "spawn");
  assert.deepEqual([reason, until, description.endsWith("waits 0.8s")], ["notUntil", 50, true]);
});

test("rollback and jumps", () => {
  const director = new Director(tour, 1);
  assert.equal(director.restartAtCheckpoint(), false);
  playTo(director, 9);
  const copy = director.clone();
  playTo(director, 99);
  assert.notEqual(director.checksum(), copy.checksum());
  director.cloneFrom(copy);
  assert.equal(director.checksum(), copy.checksum());
  assert.deepEqual([director.reached("start"), director.restartAtCheckpoint()], [true, true]);
  assert.deepEqual([director.startAt("siege", 4), director.startAt("siege", 3)], [false, true]);
  director.fastForward(1000);
  assert.ok(director.isFinished);
});

test("saves and reloads", () => {
  const first = compile("signal alarm: false, spawn 5 grunt { every: 1s, while: not alarm }");
  const edited = compile("kind bat, kind grunt, at 9s { spawn 1 bat }, spawn 9 grunt { every: 1s }");
  const [director, other] = [new Director(first, 1), new Director(edited, 1)];
  first.dispose();
  const [order] = director.tick();
  director.setSignal("alarm", true);
  fails(() => other.restore(director.save()), "save", /another level/);
  const losses = [{ type: "signal", message: "the signal `alarm` is gone" }];
  assert.deepEqual([other.restorePatchable(director.savePatchable()), other.headCount], [losses, 1]);
  assert.deepEqual(director.reload(edited), losses);
  const fresh = director.refreshOrder(order);
  assert.deepEqual([fresh.kind, fresh.source, fresh.ticket], ["grunt", "spawn", order.ticket]);
  assert.notEqual(fresh.entry, order.entry);
});

test("a recording, which run.sh has the command replay", () => {
  const director = new Director(tour, 1);
  director.record();
  director.report(director.tick()[1].ticket, "killed");
  playTo(director, 600);
  writeFileSync(RECORDING, director.recording());
  director.stopRecording();
  assert.equal(director.recording(), undefined);
});

test("bad arguments throw, and change nothing", () => {
  const director = new Director(tour, 1);
  const [order] = director.tick();
  const before = director.checksum();
  for (const [call, message] of [
    [() => new Director(tour), /seed is undefined/],
    [() => new Director(tour, Math.PI), /seed is 3.14/],
    [() => new Director({ level: tour }, 1), /pass its `level`/],
    [() => director.report(order, "killed"), /not a ticket/],
    [() => director.report(undefined, "killed"), /not a ticket/],
    [() => director.report(`${order.ticket.slice(1)}é`, "killed"), /not a ticket/],
    [() => director.report(order.ticket), /not a fate/],
    [() => director.report(order.ticket, "split"), /not a fate/],
    [() => director.report(order.ticket, { split: -1 }), /`split` is -1/],
    [() => director.reportHealth(order.ticket, undefined, 5), /NaN is not a number/],
    [() => director.setSignal("playres", 1), /no signal called "playres"/],
    [() => director.setSignal("players", NaN), /NaN is not a number/],
    [() => director.setSignal("players", "2"), /"2" is not a number/],
    [() => director.setSignal("players", { numerator: 1, denominator: 0 }), /denominator is 0/],
    [() => director.setFocus([1, 2]), /coordinate is undefined/],
    [() => director.setFocus({ x: 1e10, y: 0 }), /coordinate is 10000000000/],
    [() => director.tick([{ x: 1, y: 2 }]), /not an array/],
    [() => director.died(999, 1), /no entry with the id 999/],
    [() => director.adopt("imp", 1.5), /`count` is 1.5/],
    [() => director.adopt("imp", 1, "boss"), /one of required, support/],
    [() => tour.entry("pack\0s", "wolf"), /zero character/],
  ]) {
    assert.throws(call, message);
  }
  assert.equal(director.checksum(), before);
  director.dispose();
  director.dispose();
  assert.throws(() => director.tick(), /director has been disposed/);
});

test("answers are right when a call grows the module's memory", () => {
  const director = new Director(compile("spawn endless bat { batch: 4000, every: 1t, pick_spot: in_turn, spread: 1 }"), 1);
  const points = Array.from({ length: 300_000 }, () => ({ x: 500, y: 0 }));
  for (let tick = 1; tick < 10; tick++) {
    const orders = director.tick({ points });
    assert.equal(orders.filter(({ position }) => Math.abs(position.x - 500) <= 1).length, 4000);
    assert.equal(director.headCount, 4000 * tick);
  }
  director.dispose();
});

test("a clock gives whole ticks", () => {
  const clock = new Clock(new Director(compile("tick_rate: 64, spawn 1 bat"), 1));
  assert.deepEqual([clock.advance(1 / 128), clock.advance(1 / 128), clock.advance(60)], [0, 1, 16]);
  assert.throws(() => clock.advance(undefined), RangeError);
});

test("the compiler has diagnostics, imports and constants", async () => {
  const { asset, diagnostics } = compiler.compile("cave.wave", "\nspawn 12 bat { every: 1 }");
  const [{ severity, code, file, line, column, rendered }] = diagnostics;
  assert.deepEqual([asset, severity, code, file, line, column], [undefined, "error", "missing-unit", "cave.wave", 2, 23]);
  assert.match(rendered, /every: 1/);

  const own = await Compiler.load();
  const files = { "mods/bêtes.wave": 'import "base.wave"', "mods/base.wave": "kind wolf" };
  const source = 'import "../bêtes.wave"\nconst pack: 1\nspawn pack wolf';
  own.setConstant("pack", 3);
  const director = new Director(Level.fromBytes(own.compile("mods/a/den.wave", source, (path) => files[path]).asset), 1);
  director.tick();
  assert.equal(director.headCount, 3);
  assert.deepEqual(own.compile("mods/a/den.wave", source).inputs, [{ path: "mods/bêtes.wave", found: false }]);
  await assert.rejects(Compiler.load(new URL(import.meta.resolve("wavesmith/runtime.wasm"))), /not its compiler.wasm/);
});

test("the compiler gives the command's bytes, with meshes too, and however a file is saved", () => {
  for (const name of ["reef-and-beach/reef-and-beach", "campaign/levels/3-throne"]) {
    const path = join(ROOT, `examples/${name}.wave`);
    const wanted = new Uint8Array(readFileSync(join(CASES, `examples-${name.replaceAll("/", "-")}.wavec`)));
    const fromNotepad = Buffer.from(`\ufeff${readFileSync(path, "utf8").replaceAll("\n", "\r\n")}`, "utf16le");
    for (const source of [readFileSync(path), fromNotepad]) assert.deepEqual(compiler.compile(path, source, readFileSync).asset, wanted);
  }
});

test("the deepest nesting does not overflow the module's stack", () => {
  for (const depth of [30, 60, 100, 100_000]) {
    const { asset, diagnostics } = compiler.compile("deep.wave", `spawn ${"(".repeat(depth)}1${")".repeat(depth)} bat`);
    assert.ok(asset ?? diagnostics.length > 0);
  }
});
