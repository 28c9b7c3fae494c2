#!/usr/bin/env bash
# Builds the baseline of tests/bindings/bench.sh.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh

cargo build --quiet --locked --release -p wavesmith-bindings-model --bin bindings-bench
install -D "$target/release/bindings-bench" "$out/rust/bench"
