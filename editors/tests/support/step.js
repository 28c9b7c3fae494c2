import assert from "node:assert/strict";
import { test } from "node:test";

let failed;

/** A test that builds on the ones above it, and so fails at once when one of them has. */
export function step(name, body) {
  test(name, async () => {
    assert.ok(!failed, `not tried, because "${failed}" failed`);
    failed = name;
    await body();
    failed = undefined;
  });
}
