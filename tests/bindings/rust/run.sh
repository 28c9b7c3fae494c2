#!/usr/bin/env bash
# Plays the cases with the Rust API, which shows that the cases themselves are right.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh

empty_folder "$out/rust/played"
cargo run --quiet --locked -p wavesmith-bindings-model --bin bindings-player -- "$cases" "$out/rust/played"
compare Rust "$out/rust/played"
