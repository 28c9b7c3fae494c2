#!/usr/bin/env bash
# Puts the addon together, and the demo project with a copy of it.
#   crates/godot/pack.sh OUT              with a library built for this machine
#   crates/godot/pack.sh OUT LIBRARIES    with prebuilt ones, in the folders that wavesmith.gdextension names under bin/:
#                                         linux-x64, linux-arm64, win-x64 and osx
# It writes OUT/addons/wavesmith and OUT/demo, and replaces neither, since they may have been edited.
set -euo pipefail
[[ $# == [12] ]] || { echo "usage: $0 OUT [LIBRARIES]" >&2; exit 2; }
crate=$(cd "$(dirname "$0")" && pwd)
mkdir -p "$1"
out=$(cd "$1" && pwd)
for folder in "$out/addons/wavesmith" "$out/demo"; do
  [[ ! -e $folder ]] || { echo "$0: $folder is there already; remove it, or name another folder" >&2; exit 2; }
done

staged=$(mktemp -d "$out/wavesmith.XXXXXX")
trap 'rm -rf "$staged"' EXIT
addon=$staged/wavesmith
cp -R "$crate/addons/wavesmith" "$addon"
cp "$crate/../../LICENSE" "$addon/"

add_library() {
  mkdir -p "$addon/bin/$(dirname "$2")"
  cp "$1" "$addon/bin/$2"
}

libraries=$(sed -n 's|.* = "bin/\(.*\)"$|\1|p' "$addon/wavesmith.gdextension")
if [[ $# == 2 ]]; then
  for library in $libraries; do
    if [[ -f $2/$library ]]; then add_library "$2/$library" "$library"; else echo "$0: leaving out $library, which is not in $2" >&2; fi
  done
  [[ -d $addon/bin ]] || { echo "$0: $2 has none of the libraries" >&2; exit 1; }
else
  case $(uname -sm) in
    "Linux x86_64") platform=linux-x64 ;;
    "Linux aarch64") platform=linux-arm64 ;;
    Darwin*) platform=osx ;;
    MINGW*x86_64 | MSYS*x86_64) platform=win-x64 ;;
    *) echo "$0: the addon names no library for $(uname -sm)" >&2; exit 1 ;;
  esac
  cargo build --locked --release --manifest-path "$crate/Cargo.toml"
  library=$(grep "^$platform/" <<<"$libraries")
  add_library "${CARGO_TARGET_DIR:-$crate/target}/release/${library#*/}" "$library"
fi

cp -R "$crate/demo" "$staged/demo"
mkdir -p "$staged/demo/addons" "$out/addons"
cp -R "$addon" "$staged/demo/addons/"
mv "$addon" "$out/addons/"
mv "$staged/demo" "$out/"
