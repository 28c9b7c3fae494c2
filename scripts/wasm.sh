# shellcheck shell=bash
# Sourced by the scripts that build WebAssembly. It takes the user's own tools where they will do, and otherwise
# installs some with micromamba, outside the tree.

wasm_target=wasm32-unknown-unknown
wasm_tools=${XDG_CACHE_HOME:-$HOME/.cache}/wavesmith
# conda-forge has no wasm32 library for 1.95, and building one from source costs a minute each time.
wasm_rust=1.96.0
wasm_binaryen=121

# Usage: wasm_install FOLDER ADVICE PACKAGE...
wasm_install() {
  local folder=$1 advice=$2
  shift 2
  [[ -f $folder/installed ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "$0: $advice, or put micromamba on PATH" >&2
    return 2
  fi
  micromamba create --yes --quiet --prefix "$folder" --channel conda-forge "$@" >&2 && touch "$folder/installed"
}

# A folder of its own, so that two compilers never rebuild each other's build scripts.
wasm_folder() {
  echo "${CARGO_TARGET_DIR:-$(dirname "$(cargo locate-project --workspace --message-format plain)")/target}/wasm"
}

# Runs Cargo for the web. Run it inside the repository.
# Usage: wasm_cargo SUBCOMMAND [OPTION...]
wasm_cargo() {
  local path=$PATH
  if [[ ! -d $(rustc --print target-libdir --target $wasm_target) ]]; then
    wasm_install "$wasm_tools/wasm-rust-$wasm_rust" "Rust cannot build for the web yet: run \`rustup target add $wasm_target\`" \
      "rust=$wasm_rust" "rust-std-$wasm_target=$wasm_rust" || return
    path=$wasm_tools/wasm-rust-$wasm_rust/bin:$PATH
  fi
  # Messages for panics name source files, which would tell the world the builder's home folder.
  PATH=$path CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" \
    cargo "$1" --locked --target $wasm_target --target-dir "$(wasm_folder)" "${@:2}" >&2
}

# Builds a package's library, and prints the path of its module.
# Usage: module=$(wasm_build PACKAGE PROFILE [OPTION_FOR_CARGO...])
wasm_build() {
  local package=$1 profile=$2
  # Only as a cdylib: Cargo skips link-time optimisation for a library that is an rlib too.
  wasm_cargo rustc --crate-type cdylib --lib --package "$package" --profile "$profile" "${@:3}" || return
  [[ $profile == dev ]] && profile=debug
  echo "$(wasm_folder)/$wasm_target/$profile/${package//-/_}.wasm"
}

# Runs Binaryen's optimiser, with the features that Rust uses.
# Usage: wasm_opt -Oz IN -o OUT
wasm_opt() {
  local program=wasm-opt version
  version=$(wasm-opt --version 2>/dev/null | grep -oE '[0-9]+' | head -1) || true
  if ((${version:-0} < wasm_binaryen)); then
    wasm_install "$wasm_tools/binaryen-$wasm_binaryen" "install Binaryen $wasm_binaryen or later" "binaryen=$wasm_binaryen" || return
    program=$wasm_tools/binaryen-$wasm_binaryen/bin/wasm-opt
  fi
  "$program" --enable-bulk-memory --enable-sign-ext --enable-nontrapping-float-to-int --enable-mutable-globals \
    --enable-reference-types --enable-multivalue "$@"
}
