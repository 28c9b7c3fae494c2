// Add "wavesmith/client" to the `types` of tsconfig.json, and TypeScript knows what the Vite plugin makes of a level.
declare module "*.wave" {
  const live: import("wavesmith").LiveLevel;
  export default live;
}
