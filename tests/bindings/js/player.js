// Plays the cases of ../README.md. Usage: node player.js CASES OUT [small]
// The small runtime has no saves, so there `save` prints nothing and `restore` goes on with a copy.

import { readFileSync, writeFileSync } from "node:fs";

import { Director, Level, init, ticketNumber } from "wavesmith";

const [cases, out, runtime] = process.argv.slice(2);
const isSmall = runtime === "small";

/** @type {(path: string) => string[]} */
const linesOf = (path) => readFileSync(path, "utf8").trimEnd().split("\n");

/** @type {(call: () => void) => void} */
function ignoringUnknownEntry(call) {
  try {
    call();
  } catch (error) {
    if (!(error instanceof RangeError && error.message.startsWith("the level has no entry"))) throw error;
  }
}

/** @type {(level: Level, script: string[]) => string} */
function play(level, script) {
  let director = new Director(level, 0);
  let spots = { points: [], regions: [] };
  let output = "";
  const tickets = [];
  const print = (...words) => (output += `${words.map((word) => word ?? "-").join(" ")}\n`);
  const point = ([x, y, z]) => ({ x, y, z });

  function tick() {
    const { now } = director;
    const orders = director.tick(spots);
    for (const { type, name } of director.events) print("event", now, type.replace(/[A-Z]/, "_$&").toLowerCase(), name || undefined);
    for (const order of orders) {
      const { kind, entry, count, speed, position, spot, group, member, members, ticket } = order;
      const { hp } = director.properties(order);
      const place = [position.x, position.y, position.z, spot];
      print("order", now, kind, entry, count, speed * 65536, ...place, group, member, members, ticketNumber(ticket), hp && Math.floor(hp));
      tickets.push(ticket);
    }
  }

  /** @type {Record<string, (numbers: number[], name: string) => unknown>} */
  const commands = {
    seed: ([high, low]) => (director = new Director(level, (BigInt(high) << 32n) | BigInt(low))),
    tick: ([length]) => Array.from({ length }, tick),
    clear_spots: () => (spots = { points: [], regions: [] }),
    point: (numbers) => spots.points.push(point(numbers)),
    region: (numbers) => spots.regions.push({ min: point(numbers), max: point(numbers.slice(3)) }),
    focus: (numbers) => director.setFocus(point(numbers)),
    signal: ([, numerator, denominator], name) => director.setSignal(name, { numerator, denominator }),
    died: ([entry, count]) => ignoringUnknownEntry(() => director.died(entry, count)),
    set_weight: ([entry, weight]) => ignoringUnknownEntry(() => director.setWeight(entry, weight)),
    kill: ([order]) => director.report(tickets[order], "killed"),
    despawn: ([order]) => director.reportAll(tickets[order], "despawned"),
    save: () => print("save", director.now, Buffer.from(director.save()).toString("hex")),
    restore() {
      const save = director.save();
      director.dispose();
      director = new Director(level, 0);
      director.restore(save);
    },
  };
  if (isSmall) Object.assign(commands, { save: () => undefined, restore: () => (director = director.clone()) });
  for (const [command, ...words] of script.map((line) => line.split(" "))) commands[command](words.map(Number), words[0]);
  return output;
}

await init(isSmall ? import.meta.resolve("wavesmith/runtime-small.wasm") : undefined);
for (const name of linesOf(`${cases}/index.txt`)) {
  const level = Level.fromBytes(readFileSync(`${cases}/${name}.wavec`));
  writeFileSync(`${out}/${name}.txt`, play(level, linesOf(`${cases}/${name}.script`)));
}
