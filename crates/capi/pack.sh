#!/usr/bin/env bash
# Writes OUT/wavesmith-c-PLATFORM for each platform: the header, the library and a CMake package.
# Usage: crates/capi/pack.sh OUT [LIBRARIES]. libraries.sh describes LIBRARIES.
set -euo pipefail
# shellcheck source=crates/capi/libraries.sh
source "$(dirname "$0")/libraries.sh"

for folder in "$libraries"/*/; do
  package=$out/wavesmith-c-$(basename "$folder")
  rm -rf "$package"
  mkdir -p "$package/lib/cmake/Wavesmith"
  cp -R "$root/crates/capi/include" "$root/LICENSE" "$package"
  cp "$folder"*wavesmith_c.* "$package/lib"
  cp "$root/crates/capi/cmake/WavesmithConfig.cmake" "$package/lib/cmake/Wavesmith"
  echo "$package"
done
