import { setTimeout as sleep } from "node:timers/promises";

/** Long, because a busy machine must not fail a test: it only bounds a real failure. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

/** Repeats `attempt` until it stops throwing. */
export async function eventually(attempt) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(250);
    }
  }
}
