import { defineConfig } from "vite";
import wavesmith from "wavesmith/vite";

export default defineConfig({
  plugins: [wavesmith()],
  // Phaser alone is over Vite's default limit.
  build: { chunkSizeWarningLimit: 2000 },
});
