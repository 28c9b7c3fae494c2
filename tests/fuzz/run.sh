#!/usr/bin/env bash
# Fuzzes one target: tests/fuzz/run.sh TARGET [SECONDS]. See "Fuzzing" in docs/architecture.md.
# An input that fails is left in target/fuzz: keep it as a test of the crate at fault.
set -euo pipefail
cd "$(dirname "$0")/../.."
target=${1:?which target?}
work=${CARGO_TARGET_DIR:-target}/fuzz
corpus=$work/corpus/$target
mkdir -p "$corpus"
mapfile -t pages < <(git ls-files 'docs/*.md' 'crates/compiler/explain/*.md')

# Starts the corpus with the levels that match the pattern $1. The manual's are small, which makes them quick, and they
# reach every diagnostic.
add_levels() {
  local level
  mkdir -p "$work/levels"
  for level in examples/*.wave tests/frozen/*/level.wave; do cp "$level" "$work/levels/${level//\//-}"; done
  awk -v folder="$work/levels" '/^```/ { close(file); file = /^```wave/ ? folder "/block-" ++count : ""; next }
    file { print > file }' "${pages[@]}"
  grep -lZE "$1" "$work"/levels/* | xargs -0 cp -t "$corpus"
}

program=$target
case $target in
  compile | format | serve) add_levels . ;;
  templates) program=compile && add_levels '^template ' ;;
  live) program=compile && add_levels '\b(live|held|curve|nth|pow|base)\(|spend:|warn:|squad' ;;
  load) for file in tests/frozen/*/level.{wavec,json}; do cp "$file" "$corpus/${file//\//-}"; done ;;
  replay)
    recording=tests/frozen/live/game.calls
    split --lines 30 "$recording" "$corpus/calls-"
    for part in "$corpus"/calls-a[b-j]; do head -n 1 "$recording" | cat - "$part" >"$part-recorded"; done
    ;;
  restore | patch | capi) ;;
  *) echo "$0: there is no target called $target" >&2 && exit 2 ;;
esac

# libFuzzer's dictionary takes only printable ASCII.
# shellcheck disable=SC2016 # The backticks are Markdown's.
cat docs/language.md docs/language/*.md docs/command.md tests/frozen/*/level.json |
  grep -oE '`[^`"\\]{1,30}`|"[a-z_]+"' | LC_ALL=C grep -v '[^ -~]' | tr '`' '"' | sort -u >"$work/words"
options=(-max_total_time="${2:-600}" -timeout=20 -dict="$work/words" -entropic_scale_per_exec_time=1 -print_final_stats=1
  -artifact_prefix="$work/$target-")

if [[ $target == capi ]]; then
  host=$(rustc --print host-tuple)
  library=$(realpath -m "$work/c/$host/release")
  coverage=(-Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-{level=3,inline-8bit-counters,pc-table})
  RUSTFLAGS="${coverage[*]} -Cdebug-assertions -Copt-level=1" CARGO_PROFILE_RELEASE_LTO=off \
    cargo build --locked --release --package wavesmith-capi --no-default-features --target "$host" --target-dir "$work/c"
  clang -std=c99 -g -O1 -fsanitize=fuzzer,address -I crates/capi/include tests/fuzz/capi.c -o "$work/capi" \
    -L "$library" -lwavesmith_c -Wl,-rpath,"$library"
  exec "$work/capi" "$corpus" -max_len=400 "${options[@]}"
fi

# There is no unsafe code for a sanitizer to watch, and overflow checks are on. Tracing comparisons
# makes the parser several times slower, and the list of words does the same job.
CARGO_PROFILE_RELEASE_LTO=off cargo fuzz run --fuzz-dir tests/fuzz --features libfuzzer --sanitizer none --no-trace-compares \
  --codegen-units 16 --target-dir "$work" "$program" "$corpus" -- "${options[@]}"
