# shellcheck shell=bash
# Sourced from the repository's root by the scripts beside it. Installs a Rust toolchain that can build for
# any target, and defines `cross_build`, which builds into $out.

rust=1.95.0
tools=${XDG_CACHE_HOME:-$HOME/.cache}/wavesmith/rust-$rust
target=${CARGO_TARGET_DIR:-target}
out=$target/portable

# A toolchain with the standard library's source, from which each target's is built.
if [[ ! -f $tools/installed ]]; then
  if ! command -v micromamba >/dev/null; then
    echo "$0 installs a Rust toolchain with micromamba, which is not on PATH" >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge "rust=$rust" "rust-src=$rust"
  touch "$tools/installed"
fi

cross_build() {
  PATH=$tools/bin:$PATH RUSTC_BOOTSTRAP=1 CARGO_PROFILE_DEV_DEBUG=false CARGO_PROFILE_DEV_PANIC=abort \
    CARGO_INCREMENTAL=0 CARGO_TARGET_S390X_UNKNOWN_LINUX_GNU_LINKER=s390x-linux-gnu-gcc \
    cargo build --quiet --locked --target-dir "$out" "$@"
}
