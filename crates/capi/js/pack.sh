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
node scripts/release/licences.mjs crates/capi/Cargo.toml $wasm_target >"$work/THIRD-PARTY.txt"

# Usage: runtime FILE [OPTION_FOR_RUSTC...]
runtime() {
  local module
  # LLVM would write small copies out word by word, and give loops extra counters. Both cost more size than they save time.
  module=$(wasm_build wavesmith-capi smallest --no-default-features -- -C strip=debuginfo \
    -C llvm-args=-max-store-memcpy=1 -C llvm-args=-disable-lsr "${@:2}")
  # In the order of their names, like functions lie close enough for gzip. Low memory is the far end of Rust's stack.
  wasm_opt --low-memory-unused --one-caller-inline-max-function-size=0 -Oz -Oz --reorder-functions-by-name \
    --strip-debug --strip-producers --strip-target-features "$(dirname "$module")/wavesmith_c.wasm" -o "$work/dist/$1"
}

runtime runtime.wasm
runtime runtime-small.wasm --cfg small
# Only a page that compiles source loads this one, so it is not worth a minute of Binaryen.
module=$(wasm_build wavesmith-capi smallest)
cp "$(dirname "$module")/wavesmith_c.wasm" "$work/dist/compiler.wasm"

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
cd "$work"
npm pkg set version="$version"
npm pkg delete devDependencies
echo "$out/$(npm pack --silent --pack-destination "$out")"
