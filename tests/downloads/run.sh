#!/usr/bin/env bash
# Checks a whole release, as scripts/release.sh writes it, and runs each build that Linux x86-64 can.
# Usage: tests/downloads/run.sh FOLDER [STEP...]. The steps are contents, linux-x64, linux-arm64, win-x64 and godot.
# Installs qemu and Wine with apt if they are missing.
set -euo pipefail
[[ $# -gt 0 ]] || { echo "usage: $0 FOLDER [STEP...]" >&2; exit 2; }
release=$(cd "$1" && pwd)
shift
cd "$(dirname "$0")/../.."
source scripts/release/toolchain.sh
source tests/downloads/wine.sh
source tests/bindings/common.sh

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
opened=$out/downloads
empty_folder "$opened"

# unpack NAME: the archive of that name, into $opened.
unpack() {
  if [[ -f $release/$1.zip ]]; then unzip -q "$release/$1.zip" -d "$opened"; else tar -xzf "$release/$1.tar.gz" -C "$opened"; fi
}

# play PLATFORM ZIG_TARGET ENDING [EMULATOR...]: its `wave` must write the same cases as this machine's, assets and
# orders alike, and its C library must play them.
play() {
  local platform=$1 ending=$3 emulator=("${@:4}") folder=$opened/$1
  local wave=$opened/wave-$version-$1/wave$ending package=$opened/wavesmith-c-$version-$1
  unpack "wave-$version-$platform"
  unpack "wavesmith-c-$version-$platform"
  mkdir -p "$folder/played"
  printf '#!/usr/bin/env bash\nexec %s"$@"\n' "$(printf '%q ' "${emulator[@]}" "$wave")" >"$folder/wave"
  chmod +x "$folder/wave"
  WAVE=$folder/wave node tests/bindings/cases.mjs "$folder/cases"
  diff --recursive --brief "$cases" "$folder/cases"
  echo "wave for $platform gives the same assets and orders in all $(wc -l <"$cases/index.txt") cases."

  # Windows looks for a library beside the program, and is linked through the import library.
  local library=("$package/lib/libwavesmith_c.so" "-Wl,-rpath,$package/lib")
  [[ $platform != win-* ]] || library=("$package/lib/libwavesmith_c.dll.a")
  zig cc -target "$2" -O1 -I "$package/include" tests/bindings/c/player.c "${library[@]}" -o "$package/lib/player$ending"
  "${emulator[@]}" "$package/lib/player$ending" "$cases" "$folder/played"
  sed -i 's/\r$//' "$folder"/played/*
  compare "The C library for $platform" "$folder/played"
}

play_in_godot() (
  source tests/bindings/godot/tools.sh
  empty_folder "$work"
  cp -R tests/bindings/godot/project "$work/project"
  unzip -q "$release/wavesmith-godot-$version.zip" -d "$work/project"
  import_project "$work/project"
  mkdir "$work/played"
  run_quietly cases "$GODOT" --headless --path "$work/project" --script player.gd -- "$cases" "$work/played"
  compare "The Godot addon" "$work/played"
)

[[ $# -gt 0 ]] || set -- contents linux-x64 linux-arm64 win-x64 godot
for step in "$@"; do
  echo "== downloads: $step"
  case $step in
    contents)
      llvm objdump --version >/dev/null
      RELEASE=$release VERSION=$version GLIBC=$glibc_version LLVM=$llvm_tools/bin \
        node --test --test-reporter=spec tests/downloads/contents.test.mjs
      ;;
    linux-x64) play linux-x64 x86_64-linux-gnu.$glibc_version "" ;;
    linux-arm64)
      install_packages qemu-aarch64 qemu-user
      install_packages /usr/aarch64-linux-gnu/lib/ld-linux-aarch64.so.1 libc6-arm64-cross
      play linux-arm64 aarch64-linux-gnu.$glibc_version "" qemu-aarch64 -L /usr/aarch64-linux-gnu
      ;;
    win-x64)
      (
        start_wine
        trap stop_wine EXIT
        play win-x64 x86_64-windows-gnu .exe wine
      )
      tests/downloads/windows.sh "$opened/wave-$version-win-x64/wave.exe"
      ;;
    godot) play_in_godot ;;
    *) echo "no such step: $step" >&2; exit 2 ;;
  esac
done
