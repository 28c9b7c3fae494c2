#!/usr/bin/env bash
# Measures the README's first command in a fresh copy, against the release's. See "The first build" in docs/speed.md.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
source tests/release/checkout.sh

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the README's first command in the folder $1, and then the seconds of CPU time that it takes.
measure() (
  cd "$1"
  local command words TIMEFORMAT='%U %S'
  command=$(sed -n '/^cargo /{s/ *#.*//p;q;}' README.md)
  read -ra words <<<"$command"
  cargo fetch --quiet --locked
  # A user's own cache or build folder would change what is measured.
  export RUSTC_WRAPPER='' CARGO_TARGET_DIR=$PWD/target
  if ! { time "${words[@]}" >"$work/output" 2>&1; } 2>"$work/time"; then
    cat "$work/output" >&2
    exit 1
  fi
  rm -rf target
  echo "$command"
  awk '{ print $1 + $2 }' "$work/time"
)

check_out_release "$work/release"
measure "$work/release" >"$work/results"
mkdir "$work/tree"
git ls-files -z | tar -c --null -T - | tar -x -C "$work/tree"
measure "$work/tree" >>"$work/results"

awk '
  { line[NR] = $0 }
  END {
    ratio = line[2] / line[4]
    print "Release: " line[1] "\nNow:     " line[3] "\n"
    print "| Case | Measured | Figure | Goal | Met |\n|---|---|---|---|---|"
    printf "| The first command, cold: CPU time, release / now | %.0f s / %.0f s | %.2f× | ≥ 2× | %s |\n",
      line[2], line[4], ratio, (ratio >= 2 ? "yes" : "**no**")
  }' "$work/results"
