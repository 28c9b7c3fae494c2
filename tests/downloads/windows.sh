#!/usr/bin/env bash
# Runs the Windows `wave` under Wine, as people on Windows use it. Installs Wine with apt if it is missing.
# Usage: tests/downloads/windows.sh [WAVE.EXE]. Without a file, it builds an unoptimised one.
set -euo pipefail
[[ $# -le 1 ]] || { echo "usage: $0 [WAVE.EXE]" >&2; exit 2; }
program=${1:+$(realpath -e "$1")}
cd "$(dirname "$0")/../.."
source scripts/release/toolchain.sh
source tests/downloads/wine.sh

if [[ -z $program ]]; then
  cross_build win-x64 --profile quick --package wavesmith-cli
  program=$cross_target/$(triple_of win-x64)/quick/wave.exe
fi
start_wine
trap stop_wine EXIT
WAVE_EXE=$program node --test --test-concurrency=1 --test-reporter=spec tests/downloads/windows/*.test.mjs
