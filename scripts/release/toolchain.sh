# shellcheck shell=bash
# Sourced from the repository's root. Defines `cross_build`, which builds for any platform with Rust and Zig, and
# installs both outside the tree. Zig is the C compiler and the linker, and brings each system's libraries.

# shellcheck disable=SC2034
all_platforms=(win-x64 linux-x64 osx-arm64 linux-arm64 osx-x64)
rust_version=1.95.0
zig_version=0.15.2
zigbuild_version=0.24.0
# The oldest that VS Code runs on.
glibc_version=2.28

release_tools=${XDG_CACHE_HOME:-$HOME/.cache}/wavesmith/release
rust_tools=$release_tools/rust-$rust_version
zig_tools=$release_tools/zig-$zig_version-$zigbuild_version
llvm_tools=$release_tools/llvm
cross_target=$(realpath -m "${CARGO_TARGET_DIR:-target}")/cross

triple_of() {
  case $1 in
    win-x64) echo x86_64-pc-windows-gnullvm ;;
    linux-x64) echo x86_64-unknown-linux-gnu ;;
    linux-arm64) echo aarch64-unknown-linux-gnu ;;
    osx-arm64) echo aarch64-apple-darwin ;;
    osx-x64) echo x86_64-apple-darwin ;;
  esac
}

# install_from_conda FOLDER PACKAGE...
install_from_conda() {
  [[ ! -f $1/installed ]] || return 0
  if ! command -v micromamba >/dev/null; then
    echo "$0 installs its tools with micromamba, which is not on PATH" >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$1" --channel conda-forge "${@:2}" >&2
  touch "$1/installed"
}

install_zig() {
  [[ ! -f $zig_tools/installed ]] || return 0
  python3 -m venv "$zig_tools"
  "$zig_tools/bin/pip" install --quiet --no-compile --disable-pip-version-check \
    "ziglang==$zig_version" "cargo-zigbuild==$zigbuild_version" >&2
  touch "$zig_tools/installed"
}

zig() {
  install_zig
  "$zig_tools/bin/python3" -m ziglang "$@"
}

# llvm PROGRAM ARGUMENT...
llvm() {
  install_from_conda "$llvm_tools" llvm-tools=20
  "$llvm_tools/bin/llvm-$1" "${@:2}"
}

# zigbuild TARGET FLAG_FOR_RUSTC ARGUMENT_FOR_CARGO...
zigbuild() {
  # Messages for panics name source files, which would tell the world the builder's folders. The last match counts.
  local flags=("--remap-path-prefix=$PWD=wavesmith" "--remap-path-prefix=$cross_target=target"
    "--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}=cargo" "--remap-path-prefix=$rust_tools=rust" ${2:+"$2"})
  # For newer versions of macOS, mimalloc includes a header that only Apple's SDK has.
  local apple=-DMAC_OS_X_VERSION_MIN_REQUIRED=101400
  PATH=$rust_tools/bin:$zig_tools/bin:$PATH CARGO_ENCODED_RUSTFLAGS=$(IFS=$'\x1f' && echo "${flags[*]}") \
    CFLAGS_aarch64_apple_darwin=$apple CFLAGS_x86_64_apple_darwin=$apple \
    CARGO_TARGET_X86_64_PC_WINDOWS_GNULLVM_LINKER=$PWD/scripts/release/link-windows.sh \
    cargo-zigbuild zigbuild --target "$1" "${@:3}" >&2
}

# conda-forge lacks the standard library for most of these targets, so it is built once and added to the toolchain.
install_standard_library() {
  local library=$rust_tools/lib/rustlib/$1/lib empty=$release_tools/empty-crate
  [[ ! -d $library ]] || return 0
  rm -rf "$empty"
  mkdir -p "$empty/src" "$empty/lib" "$(dirname "$library")"
  printf '[package]\nname = "empty"\nedition = "2024"\n[workspace]\n' >"$empty/Cargo.toml"
  touch "$empty/src/lib.rs"
  # Link-time optimisation needs the bitcode.
  RUSTC_BOOTSTRAP=1 zigbuild "$1" -Cembed-bitcode=yes --release -Zbuild-std=std,panic_unwind \
    --manifest-path "$empty/Cargo.toml" --target-dir "$empty/target"
  cp "$empty/target/$1"/release/deps/*.rlib "$empty/lib"
  rm "$empty"/lib/libempty-*
  mv "$empty/lib" "$library"
  rm -rf "$empty"
}

# Builds into $cross_target/TRIPLE/PROFILE. RUSTC_FLAG may hold one more flag for rustc.
# Usage: cross_build PLATFORM ARGUMENT_FOR_CARGO...
cross_build() {
  local triple
  triple=$(triple_of "$1")
  install_from_conda "$rust_tools" "rust=$rust_version" "rust-src=$rust_version"
  install_zig
  install_standard_library "$triple"
  [[ $1 != linux-* ]] || triple+=.$glibc_version
  CARGO_PROFILE_RELEASE_STRIP=true zigbuild "$triple" "${RUSTC_FLAG:-}" --locked --target-dir "$cross_target" "${@:2}"
}
