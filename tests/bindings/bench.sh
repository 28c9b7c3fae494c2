#!/usr/bin/env bash
# Prints what a tick costs in Rust and in each binding that is named, or else in all. docs/speed.md has the method.
set -euo pipefail
cd "$(dirname "$0")/../.."

mapfile -t all < <(printf '%s\n' tests/bindings/*/bench.sh | cut -d/ -f3 | grep -vx rust)
[[ $# -gt 0 ]] || set -- "${all[@]}"
for name in "$@"; do
  [[ -f tests/bindings/$name/bench.sh ]] || { echo "there is no binding called $name; there are: ${all[*]}" >&2; exit 2; }
done

source tests/bindings/common.sh
for name in rust "$@"; do
  "tests/bindings/$name/bench.sh"
done
node tests/bindings/bench.mjs "$out" rust "$@"
