import { run } from "./notices";

/** Runs `work` one at a time. Of the calls that come meanwhile, only the last is run afterwards. */
export function coalesced<Arguments extends unknown[]>(
  work: (...given: Arguments) => Promise<void>,
): (...given: Arguments) => void {
  let [next, isRunning] = [undefined as Arguments | undefined, false];
  const start = (...given: Arguments): void => {
    if (isRunning) {
      next = given;
      return;
    }
    [next, isRunning] = [undefined, true];
    run(
      work(...given).finally(() => {
        isRunning = false;
        if (next) {
          start(...next);
        }
      }),
    );
  };
  return start;
}

/** Runs `work` once the calls have paused for so long. */
export function debounced(milliseconds: number, work: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(work, milliseconds);
  };
}
