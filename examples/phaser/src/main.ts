// A small shooter, whose waves are all in sky.wave. docs/javascript.md says how to run it.

import Phaser from "phaser";

import { HEIGHT, Sky, WIDTH } from "./sky";

new Phaser.Game({
  parent: "game",
  backgroundColor: "#0d1020",
  banner: false,
  audio: { noAudio: true },
  scale: { mode: Phaser.Scale.FIT, width: WIDTH, height: HEIGHT },
  scene: Sky,
});
