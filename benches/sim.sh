#!/usr/bin/env bash
# Measures `wave sim` against the release. See "The simulator" in docs/speed.md.
# Usage: sim.sh [ROUNDS]
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
source tests/release/checkout.sh

rounds=${1:-5}
build_commands
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Both play the release's text, since today's recipe uses what the release cannot read.
git show "$release:docs/recipes.md" |
  awk '/^## Survivors-like/ { found = 1 } inside && /^```/ { exit } inside; found && /^```wave/ { inside = 1 }' >"$work/survivors.wave"
git show "$release:examples/pacing.wave" >"$work/pacing.wave"

# Prints the CPU time that the `wave` $1 takes for the level $2.
cpu_time() {
  local TIMEFORMAT='%3U %3S'
  { time "$1" sim "$work/$2.wave" >"$work/report" 2>&1; } 2>&1 | awk '{ print $1 + $2 }'
  grep -q '200 seeds' "$work/report" || {
    cat "$work/report" >&2
    exit 1
  }
}

echo $'| Case | Measured | Figure | Goal | Met |\n|---|---|---|---|---|'
for level in survivors pacing; do
  for ((round = 0; round < rounds; round++)); do
    old=$(cpu_time "$release_wave" "$level")
    new=$(cpu_time "$tree_wave" "$level")
    echo "$old $new"
  done | awk -v level="$level" '
    NR == 1 || $1 < old { old = $1 }
    NR == 1 || $2 < new { new = $2 }
    END {
      printf "| `wave sim`, %s: CPU time, release / now | %.2f s / %.2f s | %.2f× | ≥ 3× | %s |\n",
        level, old, new, old / new, (old >= 3 * new ? "yes" : "**no**")
    }'
done
