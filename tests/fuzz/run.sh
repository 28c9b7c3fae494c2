#!/usr/bin/env bash
# Fuzzes one target, starting from the examples: tests/fuzz/run.sh TARGET [SECONDS]
# The targets are compile, format, load, restore and serve. Needs cargo-fuzz and a C++ compiler.
# An input that fails is left in target/fuzz: keep it as a test of the crate at fault.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=$1
work=${CARGO_TARGET_DIR:-target}/fuzz
corpus=$work/corpus/$target
mkdir -p "$corpus"

case $target in
  compile | format | serve) cp examples/*.wave tests/conformance/mixed-0[1-4].wave "$corpus" ;;
  load)
    for format in bin json; do
      ${WAVE:-cargo run --quiet --} build --format $format examples/*.wave -o "$corpus"
    done
    ;;
esac
# There is no unsafe code for a sanitizer to watch, and overflow checks are on.
cargo fuzz run --fuzz-dir tests/fuzz --features libfuzzer --sanitizer none --codegen-units 16 --target-dir "$work" "$target" "$corpus" -- \
  -max_total_time="${2:-600}" -timeout=20 -max_len=6000 -artifact_prefix="$work/$target-"
