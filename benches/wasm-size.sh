#!/usr/bin/env bash
# Prints the runtime's size as stripped WebAssembly, and what it depends on.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/wasm.sh

wasm=$(wasm_build wavesmith-smallest-game smallest --quiet)
echo "wasm: $(wc -c <"$wasm") bytes, $(gzip -9 <"$wasm" | wc -c) with gzip"
cargo tree -p wavesmith --edges normal,no-proc-macro
