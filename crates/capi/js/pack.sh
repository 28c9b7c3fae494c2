#!/usr/bin/env bash
# Writes the npm package, OUT/wavesmith-VERSION.tgz. Usage: crates/capi/js/pack.sh OUT
set -euo pipefail
[[ $# == 1 ]] || { echo "usage: $0 OUT" >&2; exit 2; }
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/../../.."
source scripts/wasm.sh

here=crates/capi/js
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
[[ $here/node_modules/.package-lock.json -nt $here/package-lock.json ]] || npm ci --prefix $here --no-audit --no-fund >&2
$here/node_modules/.bin/tsc --project $here --outDir "$work/dist" >&2
cp LICENSE $here/{README.md,package.json,client.d.ts} "$work"

# Both are the C ABI. Only a page that compiles source loads the second, so it is not worth a minute of Binaryen.
# In the order of their names, like functions lie close enough for gzip. Low memory is the far end of Rust's stack.
module=$(wasm_build wavesmith-capi smallest --no-default-features -- -C strip=debuginfo)
wasm_opt --low-memory-unused -Oz --reorder-functions-by-name --strip-debug --strip-producers --strip-target-features \
  "$(dirname "$module")/wavesmith_c.wasm" -o "$work/dist/runtime.wasm"
module=$(wasm_build wavesmith-capi smallest)
cp "$(dirname "$module")/wavesmith_c.wasm" "$work/dist/compiler.wasm"

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
cd "$work"
npm pkg set version="$version"
npm pkg delete devDependencies
echo "$out/$(npm pack --silent --pack-destination "$out")"
