#!/usr/bin/env bash
# Builds C's part of tests/bindings/bench.sh.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh

package=$(crates/capi/pack.sh "$out/c")
cc -std=c99 -O2 -I "$package/include" tests/bindings/c/bench.c -o "$out/c/bench" \
  -L "$package/lib" -lwavesmith_c -Wl,-rpath,"$package/lib"
