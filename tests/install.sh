#!/usr/bin/env bash
# Installs Wavesmith as users do, outside the checkout, and runs it: `wave` from a git URL and from the
# packaged crates, then a new game made of the files in docs/embedding.md. It checks the last commit.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
# Unoptimised, and with the dependencies built once for all three.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$scratch/target} CARGO_PROFILE_DEV_DEBUG=false CARGO_INCREMENTAL=0
export WAVE_CACHE_DIR=$scratch/cache

fail() {
  echo "FAILED: $1" >&2
  exit 1
}

runs_examples() {
  local wave=$scratch/$1/bin/wave
  "$wave" run clone/examples/arena.wave --lifetime 6s >"$1.timeline"
  grep -q grunt "$1.timeline" || fail "the wave $1 spawned no grunt"
  "$wave" build clone/examples -o "$1.assets" 2>"$1.messages" || fail "$(<"$1.messages")"
  "$wave" new "$1.wave" 2>/dev/null
  "$wave" test "$1.wave" >/dev/null
  "$wave" explain missing-import >/dev/null
  echo "ok: the wave $1 runs the examples"
}

git clone --quiet "$repository" clone
cargo install --quiet --debug --locked --git "file://$scratch/clone" --root from-git wavesmith-cli
runs_examples from-git

# The unpacked crates stand in for the registry's.
published=(wavesmith{,-grammar,-syntax,-compiler,-bake,-build,-sim,-ide,-lsp,-cli,-bevy})
cargo package --quiet --no-verify --manifest-path clone/Cargo.toml "${published[@]/#/--package=}"
mkdir crates .cargo
echo "[patch.crates-io]" >.cargo/config.toml
version=$(from-git/bin/wave --version | cut -d' ' -f2)
for name in "${published[@]}"; do
  tar -xzmf "$CARGO_TARGET_DIR/package/$name-$version.crate" -C crates
  echo "$name = { path = \"crates/$name-$version\" }" >>.cargo/config.toml
done
cargo install --quiet --debug --path "crates/wavesmith-cli-$version" --root from-crates
runs_examples from-crates
diff -r from-git.assets from-crates.assets || fail "the two builds of wave give different assets"

# Each block of the page whose first line is a comment that names a file is that file.
cargo new --quiet --vcs none game
cd game
mkdir levels
awk '
  /^```/ { first = !inside; inside = !inside; file = ""; next }
  first && /^(\/\/|#) [A-Za-z_\/]+\.(toml|rs|wave)$/ { file = $2; printf "" >file }
  { first = 0 }
  file { print >file }
' ../clone/docs/embedding.md
cargo run --quiet >spawned.txt
for kind in grunt ogre; do
  grep -q "$kind" spawned.txt || fail "the page's game printed: $(<spawned.txt)"
done
echo "ok: the game of docs/embedding.md builds and spawns"

stops_with() {
  ! cargo build --quiet 2>errors.txt || fail "the game built, though $2"
  grep -qF "$1" errors.txt || fail "when $2, the build said: $(<errors.txt)"
  echo "ok: the build stops when $2"
}
sed -i.old s/ogre/troll/g levels/arena.wave
stops_with "cannot find value \`OGRE\`" "a kind was renamed"
echo "cap: many" >>levels/arena.wave
stops_with "cap: many" "a level has a mistake"
