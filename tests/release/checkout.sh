# shellcheck shell=bash
# For scripts that compare with the release. Source it from the root of the repository.
# WAVESMITH_RELEASE_CACHE may name a folder in which several checkouts share the release's builds.

release=5cf237a
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
cache=$(realpath -m "${WAVESMITH_RELEASE_CACHE:-$target/release-cache}")/$release

# Puts the release's files into the folder $1, unless they are there.
check_out_release() {
  [[ ! -d $1 ]] || return 0
  if ! git cat-file -e "$release^{commit}" 2>/dev/null; then
    echo "error: this clone lacks the release, commit $release. If it is shallow, run \`git fetch --unshallow\`" >&2
    exit 2
  fi
  mkdir -p "$1.partial"
  git archive "$release" | tar -x -C "$1.partial"
  mv "$1.partial" "$1"
}

# A short hash of the compiler's version and of the files under the given paths.
cache_key() {
  { rustc --version; find "$@" -type f -print0 | LC_ALL=C sort -z | xargs -0 sha256sum; } | sha256sum | cut -c-16
}

# A little optimisation makes the comparison several times faster. Overflow checks and debug assertions stay on.
build_check() {
  cargo build -p wavesmith-release-check --profile compare --config 'profile.compare.inherits="dev"' \
    --config profile.compare.opt-level=1 --config profile.compare.debug=false "$@"
}

# Sets `release_tools` to a folder with `compare` and `asset`, built against the release in $cache/levels,
# with the results that have been corrected since.
build_release_tools() {
  release_tools=$cache/tools-$(cache_key tests/release/{Cargo.toml,corrections.patch,src})
  mkdir -p "$cache"
  [[ -d $release_tools ]] || (
    flock 9
    [[ ! -d $release_tools ]] || exit 0
    check_out_release "$cache/levels"
    git archive "$release" crates/runtime/src | tar -xm -C "$cache/levels"
    patch --silent -p1 -d "$cache/levels" <tests/release/corrections.patch
    rm -rf "$cache/levels/tests/release"
    cp -R tests/release "$cache/levels/tests/release"
    git show "$release:Cargo.toml" | sed 's|^members = \[|&"tests/release", |' >"$cache/levels/Cargo.toml"
    cd "$cache/levels" || exit
    build_check --target-dir target --features generators --bin compare --bin asset
    mkdir -p "$release_tools.partial"
    cp target/compare/{compare,asset} "$release_tools.partial"
    mv "$release_tools.partial" "$release_tools"
  ) 9>"$cache/levels.lock"
}

# Starts the build folder $2 as a copy of the release's $1, so that other people's crates are not built twice.
# Ours are left out: Cargo goes by file times, and could take the release's for up to date.
reuse_dependencies() {
  [[ ! -d $2 && -d $1 ]] || return 0
  mkdir -p "$2"
  tar -C "$1" -c --format=posix --exclude='*wavesmith*' --exclude=incremental .fingerprint build deps | tar -C "$2" -x
}

# Sets `release_wave` and `tree_wave` to the two commands, optimised.
# shellcheck disable=SC2034 # The scripts that source this read them.
build_commands() {
  release_wave=$cache/wave tree_wave=$target/release/wave
  mkdir -p "$cache"
  [[ -x $release_wave ]] || (
    flock 9
    check_out_release "$cache/command"
    (cd "$cache/command" && cargo build --release -p wavesmith-cli --target-dir target)
    cp "$cache/command/target/release/wave" "$release_wave"
  ) 9>"$cache/command.lock"
  cargo build --release -p wavesmith-cli
}
