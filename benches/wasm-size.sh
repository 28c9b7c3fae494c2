#!/usr/bin/env bash
# Prints the runtime's size as stripped WebAssembly, and what it depends on.
# Needs the target: rustup target add wasm32-unknown-unknown
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --quiet -p wavesmith-smallest-game --target wasm32-unknown-unknown --profile smallest
wasm=${CARGO_TARGET_DIR:-target}/wasm32-unknown-unknown/smallest/wavesmith_smallest_game.wasm
echo "wasm: $(wc -c <"$wasm") bytes, $(gzip -9 <"$wasm" | wc -c) with gzip"
cargo tree -p wavesmith --edges normal,no-proc-macro
