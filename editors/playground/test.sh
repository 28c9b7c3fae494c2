#!/usr/bin/env bash
# Builds and lints the playground, and drives it in headless Chromium. Installs Chromium with apt if it is missing and
# CHROMIUM names no other.
set -euo pipefail
cd "$(dirname "$0")"

if [[ -z ${CHROMIUM:-} ]] && ! command -v chromium >/dev/null; then
  root=()
  [[ $EUID == 0 ]] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium fonts-dejavu-core >/dev/null
fi
# The page's results are compared with the command's. WAVE may be the full path of a `wave` that is already built.
[[ -n ${WAVE:-} ]] || cargo build --quiet --locked -p wavesmith-cli

./build.sh
npm run --silent typecheck
npm run --silent lint
CHROMIUM=${CHROMIUM:-$(command -v chromium)} npm run --silent test
