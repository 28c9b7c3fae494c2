// The benchmark of ../README.md. Usage: node bench.js ASSET TICKS

import { readFileSync } from "node:fs";

import { Director, Level, init } from "wavesmith";

await init();
const level = Level.fromBytes(readFileSync(process.argv[2]));
const director = new Director(level, 1);
let sum = 0;

function step() {
  for (const order of director.tick()) {
    sum += level.kinds.indexOf(order.kind) + order.count + order.position.x;
    director.report(order.ticket, "killed");
  }
}

for (let left = Number(process.argv[3]); left > 0; left--) step();
console.log(String(sum));
