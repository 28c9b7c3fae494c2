#!/usr/bin/env bash
# Plays the conformance cases and the examples on this machine, on wasm32 and on big-endian s390x, and
# compares all that comes out. Also builds the runtime for a microcontroller.
# Needs Node.js and micromamba; installs qemu and a cross linker with apt if they are missing.
set -euo pipefail
cd "$(dirname "$0")/../.."

source tests/portable/toolchain.sh

if ! command -v qemu-s390x >/dev/null || ! command -v s390x-linux-gnu-gcc >/dev/null; then
  root=()
  [[ $EUID == 0 ]] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends \
    qemu-user gcc-s390x-linux-gnu libc6-dev-s390x-cross >/dev/null
fi

cross_build -p wavesmith-portable -Zbuild-std=std,panic_abort \
  --target wasm32-unknown-unknown --target s390x-unknown-linux-gnu
cross_build -p wavesmith -Zbuild-std=core,alloc --target thumbv7em-none-eabihf
echo "The runtime builds for thumbv7em-none-eabihf."
cross_build -p wavesmith-portable --bin player

# WAVE may name a `wave` that is already built.
if [[ -z ${WAVE:-} ]]; then
  cargo build --quiet --locked
  WAVE=$target/debug/wave
fi
rm -rf "$out/assets"
for folder in tests/conformance tests/portable/levels examples; do
  # The conformance cases have warnings on purpose.
  messages=$("$WAVE" build --no-cache "$folder" -o "$out/assets/$folder" 2>&1) || { echo "$messages" >&2; exit 1; }
done

node tests/portable/compare.mjs "$out/assets" "$out/debug/player" \
  "$out/wasm32-unknown-unknown/debug/wavesmith_portable.wasm" "$out/s390x-unknown-linux-gnu/debug/player"
