// Tests what the small runtime leaves out. player.js shows that it gives the same orders. run.sh sets ROOT.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { Director, Level, init } from "wavesmith";
import { Compiler } from "wavesmith/compiler";

const { ROOT } = process.env;

/** @type {(file: string) => WebAssembly.Module} */
const moduleOf = (file) => new WebAssembly.Module(readFileSync(new URL(import.meta.resolve(`wavesmith/${file}`))));
const [full, small] = [moduleOf("runtime.wasm"), moduleOf("runtime-small.wasm")];

await init(small);
const { asset } = (await Compiler.load()).compile("tour.wave", readFileSync(join(ROOT, "tests/bindings/tour.wave")));
const level = Level.fromBytes(asset);

test("each call that the manual lists is refused by name, and the game goes on", () => {
  const [director, untouched] = [new Director(level, 7), new Director(level, 7)];
  const [order] = Array.from({ length: 100 }, () => (untouched.tick(), director.tick())).flat();
  const calls = {
    save: () => director.save(),
    restore: () => director.restore(asset),
    savePatchable: () => director.savePatchable(),
    restorePatchable: () => director.restorePatchable(asset),
    checksum: () => director.checksum(),
    toBytes: () => level.toBytes(),
    reload: () => director.reload(level),
    refreshOrder: () => director.refreshOrder(order),
    forecast: () => director.forecast("siege", 1),
    forecastTotal: () => director.forecastTotal("siege", 1),
    mostAlive: () => director.mostAlive("grunt"),
    ticksToNextSpawn: () => director.ticksToNextSpawn(),
    spawnableKinds: () => level.spawnableKinds(),
    spawnableKindsIn: () => level.spawnableKindsIn("siege"),
    why: () => director.why(),
    isHeldByCap: () => director.isHeldByCap,
    record: () => director.record(),
    recording: () => director.recording(),
    stopRecording: () => director.stopRecording(),
  };
  for (const [name, call] of Object.entries(calls)) assert.throws(call, new RegExp(`\`${name}\` is not in Wavesmith's small runtime`));

  const rows = readFileSync(join(ROOT, "docs/javascript.md"), "utf8").split("| Left out |")[1].split(/\r?\n\r?\n/)[0];
  assert.deepEqual(rows.match(/(?<=`)\w+(?=`)/g), Object.keys(calls));
  // So no other function is missing.
  assert.equal(WebAssembly.Module.exports(full).length - WebAssembly.Module.exports(small).length, Object.keys(calls).length);

  for (let tick = 0; tick < 500; tick++) assert.deepEqual(director.tick(), untouched.tick());
  assert.deepEqual(director.progress, untouched.progress);
});

test("it has waves, jumps and rollback", () => {
  const director = new Director(level, 7);
  const start = director.clone();
  director.tick();
  assert.deepEqual([director.wave().segment, director.nextWave().segment], ["opening", "siege"]);
  assert.ok(director.startAt("siege"));
  director.fastForward(1);
  assert.equal(director.wave().segment, "siege");
  director.cloneFrom(start);
  assert.equal(director.now, 0);
});
