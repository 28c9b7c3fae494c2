#!/usr/bin/env bash
# Asks the editor features about a level with an import, a volume and a mesh, on this machine and on wasm32,
# and compares their answers. Needs Node.js and micromamba.
set -euo pipefail
cd "$(dirname "$0")/../.."

source tests/portable/toolchain.sh

cross_build -p wavesmith-portable-ide --lib -Zbuild-std=std,panic_abort --target wasm32-unknown-unknown
cargo build --quiet --locked -p wavesmith-portable-ide --bin ide-answers

node tests/portable/ide/compare.mjs "$target/debug/ide-answers" \
  "$out/wasm32-unknown-unknown/debug/wavesmith_portable_ide.wasm"
