# shellcheck shell=bash
# shellcheck disable=SC2154 # release.sh sets the variables.
# Sourced by release.sh. Each pack_PART function starts with an empty $work, and leaves its files in $packed.

# Sets $built to the folder that has `wave` and the C library, and $wave to the former.
build_native() {
  # Together, so that the crates they share are built once.
  cross_build "$1" --release --package wavesmith-cli --package wavesmith-capi
  built=$cross_target/$(triple_of "$1")/release
  wave=$built/wave
  [[ $1 != win-* ]] || wave+=.exe
}

# library_file PLATFORM NAME
library_file() {
  case $1 in
    win-*) echo "$2.dll" ;;
    osx*) echo "lib$2.dylib" ;;
    *) echo "lib$2.so" ;;
  esac
}

# Adds a platform to $work/libraries, in the form that crates/capi/libraries.sh describes.
add_c_library() {
  build_native "$1"
  mkdir -p "$work/libraries/$1"
  cp "$built/$(library_file "$1" wavesmith_c)" "$work/libraries/$1"
  [[ $1 != win-* ]] || cp "$built/libwavesmith_c.dll.a" "$work/libraries/$1"
}

# add_licences FOLDER MANIFEST PLATFORM...
add_licences() {
  local platform triples=()
  for platform in "${@:3}"; do triples+=("$(triple_of "$platform")"); done
  cp LICENSE "$1"
  node scripts/release/licences.mjs "$2" "${triples[@]}" >"$1/THIRD-PARTY.txt"
}

# zip_up NAME FOLDER_IN_WORK
zip_up() {
  (cd "$work" && zip -qrX "$packed/$1.zip" "$2")
}

# archive NAME PLATFORM: packs $work/NAME in the form that the platform opens with no other program.
archive() {
  case $2 in
    win-*) zip_up "$1" "$1" ;;
    *) tar --create --gzip --owner=0 --group=0 --numeric-owner --file "$packed/$1.tar.gz" --directory "$work" "$1" ;;
  esac
}

pack_wave() {
  local name=wave-$version-$1
  build_native "$1"
  mkdir "$work/$name"
  cp "$wave" "$work/$name"
  add_licences "$work/$name" crates/cli/Cargo.toml "$1"
  archive "$name" "$1"
}

pack_c() {
  local name=wavesmith-c-$version-$1
  add_c_library "$1"
  crates/capi/pack.sh "$work" "$work/libraries" >/dev/null
  mv "$work/wavesmith-c-$1" "$work/$name"
  add_licences "$work/$name" crates/capi/Cargo.toml "$1"
  archive "$name" "$1"
}

pack_vscode() {
  local target=${1/win/win32}
  build_native "$1"
  mkdir "$work/bin"
  cp "$wave" "$work/bin"
  add_licences "$work/bin" crates/cli/Cargo.toml "$1"
  editors/vscode/pack.sh "$packed/wavesmith-vscode-$version-$1.vsix" "${target/osx/darwin}" "$work/bin"
}

pack_godot() {
  local platform flag library=libwavesmith_godot.dylib
  for platform in "${all_platforms[@]}"; do
    flag=
    # Otherwise its name is the path at which it was built.
    [[ $platform != osx-* ]] || flag=-Clink-arg=-Wl,-install_name,@rpath/$library
    RUSTC_FLAG=$flag cross_build "$platform" --release --manifest-path crates/godot/Cargo.toml
    mkdir -p "$work/libraries/$platform"
    cp "$cross_target/$(triple_of "$platform")/release/$(library_file "$platform" wavesmith_godot)" "$work/libraries/$platform"
  done
  mkdir "$work/libraries/osx"
  llvm lipo -create "$work"/libraries/osx-*/$library -output "$work/libraries/osx/$library"

  crates/godot/pack.sh "$work" "$work/libraries"
  add_licences "$work/addons/wavesmith" crates/godot/Cargo.toml "${all_platforms[@]}"
  cp "$work/addons/wavesmith/THIRD-PARTY.txt" "$work/demo/addons/wavesmith"
  zip_up "wavesmith-godot-$version" addons
  mv "$work/demo" "$work/wavesmith-godot-demo-$version"
  zip_up "wavesmith-godot-demo-$version" "wavesmith-godot-demo-$version"
}

pack_dotnet() {
  local platform
  for platform in "${all_platforms[@]}"; do add_c_library "$platform"; done
  add_licences "$work/libraries" crates/capi/Cargo.toml "${all_platforms[@]}"
  crates/capi/dotnet/pack.sh "$packed" "$work/libraries" >/dev/null
}

pack_playground() {
  local name=wavesmith-playground-$version
  editors/playground/build.sh >&2
  cp -R editors/playground/dist "$work/$name"
  node scripts/release/licences.mjs editors/playground/wasm/Cargo.toml wasm32-unknown-unknown >"$work/$name/THIRD-PARTY.txt"
  zip_up "$name" "$name"
}

pack_npm() {
  crates/capi/js/pack.sh "$packed" >/dev/null
}
