#!/usr/bin/env bash
# Fuzzes one target, starting from the examples and the manual: tests/fuzz/run.sh TARGET [SECONDS]
# The targets are compile, format, load, restore and serve. Needs cargo-fuzz and a C++ compiler.
# An input that fails is left in target/fuzz: keep it as a test of the crate at fault.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=$1
work=${CARGO_TARGET_DIR:-target}/fuzz
corpus=$work/corpus/$target
mkdir -p "$corpus"

levels=(examples/*.wave tests/frozen/*/level.wave)
case $target in
  compile | format | serve)
    for level in "${levels[@]}"; do cp "$level" "$corpus/${level//\//-}"; done
    # The manual's examples are small, which makes them quick, and they reach every diagnostic.
    awk -v corpus="$corpus" '/^```/ { close(file); file = /^```wave/ ? corpus "/block-" ++count : ""; next }
      file { print > file }' docs/*.md crates/compiler/explain/*.md
    ;;
  load) for file in tests/frozen/*/level.{wavec,json}; do cp "$file" "$corpus/${file//\//-}"; done ;;
esac
words=$work/words
# shellcheck disable=SC2016 # The backticks are Markdown's.
cat docs/language.md tests/frozen/*/level.json | grep -oE '`[^`"\\]{1,30}`|"[a-z_]+"' | tr '`' '"' | sort -u >"$words"

# There is no unsafe code for a sanitizer to watch, and overflow checks are on. Tracing comparisons
# makes the parser several times slower, and the list of words does the same job.
cargo fuzz run --fuzz-dir tests/fuzz --features libfuzzer --sanitizer none --no-trace-compares --codegen-units 16 \
  --target-dir "$work" "$target" "$corpus" -- \
  -max_total_time="${2:-600}" -timeout=20 -dict="$words" -entropic_scale_per_exec_time=1 -print_final_stats=1 \
  -artifact_prefix="$work/$target-"
