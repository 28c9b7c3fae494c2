#!/usr/bin/env bash
# Tests the pages of `wave sim` and `wave diff` in headless Chromium. Needs Node.js; installs Chromium with apt if
# it is missing and CHROMIUM names no other.
set -euo pipefail
cd "$(dirname "$0")"

if [[ -z ${CHROMIUM:-} ]] && ! command -v chromium >/dev/null; then
  root=()
  [[ $EUID == 0 ]] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund
# WAVE may be the full path of a `wave` that is already built.
[[ -n ${WAVE:-} ]] || cargo build --quiet --locked -p wavesmith-cli

CHROMIUM=${CHROMIUM:-$(command -v chromium)} node --test --test-reporter=spec page.test.js
