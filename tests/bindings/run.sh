#!/usr/bin/env bash
# Tests the bindings that are named, or else all of them. README.md says how.
set -euo pipefail
cd "$(dirname "$0")/../.."

mapfile -t all < <(printf '%s\n' tests/bindings/*/run.sh | cut -d/ -f3)
[[ $# -gt 0 ]] || set -- "${all[@]}"
for name in "$@"; do
  [[ -f tests/bindings/$name/run.sh ]] || { echo "there is no binding called $name; there are: ${all[*]}" >&2; exit 2; }
done

source tests/bindings/common.sh
for name in "$@"; do
  echo "== bindings: $name"
  "tests/bindings/$name/run.sh"
done
