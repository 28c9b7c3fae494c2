#!/usr/bin/env bash
# Builds the playground into editors/playground/dist. With --serve, it then serves that, on PORT or else 8000.
# Needs Node.js 20 or later, and Rust's wasm32 target or micromamba.
set -euo pipefail
cd "$(dirname "$0")"

if [[ $# -gt 1 || ${1:---serve} != --serve ]]; then
  echo "usage: $0 [--serve]" >&2
  exit 2
fi
if ! command -v npm >/dev/null; then
  echo "$0 needs Node.js, with npm" >&2
  exit 2
fi

# shellcheck source=scripts/wasm.sh
source ../../scripts/wasm.sh
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
module=$(wasm_build wavesmith-playground smallest)
npm run --silent bundle -- "$module"
[[ $# == 0 ]] || exec node_modules/.bin/tsx scripts/serve.ts
