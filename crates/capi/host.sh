# shellcheck shell=bash
# Sourced by the scripts that need the C library for this machine.

host_platform() {
  local system=linux processor=x64
  case $(uname -s) in
    Darwin) system=osx ;;
    MINGW* | MSYS*) system=win ;;
  esac
  case $(uname -m) in
    arm64 | aarch64) processor=arm64 ;;
  esac
  echo "$system-$processor"
}

# Builds the library, and prints a folder that holds it in the form that libraries.sh describes. Run it in the
# repository's root.
# Usage: libraries=$(build_host_library dev|release)
build_host_library() {
  local built=${CARGO_TARGET_DIR:-$PWD/target}/${1/dev/debug} file folder
  cargo build --locked --package wavesmith-capi --lib --profile "$1" >&2 || return
  folder=$built/native-libraries/$(host_platform)
  rm -rf "$folder"
  mkdir -p "$folder"
  for file in libwavesmith_c.{so,dylib,dll.a} wavesmith_c.{dll,dll.lib}; do
    [[ ! -f $built/$file ]] || cp "$built/$file" "$folder"
  done
  (cd "$folder/.." && pwd)
}
