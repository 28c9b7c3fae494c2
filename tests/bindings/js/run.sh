#!/usr/bin/env bash
# Tests the npm package from its tarball, outside the checkout: in Node, and with Vite and Phaser in Chromium.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh
source tests/bindings/js/install.sh
source scripts/wasm.sh

here=tests/bindings/js
[[ -n ${CHROMIUM:-} ]] || install_from_apt chromium chromium fonts-dejavu-core
for folder in $here crates/capi/js examples/phaser editors/vscode; do
  [[ $folder/node_modules/.package-lock.json -nt $folder/package-lock.json ]] || npm ci "${npm_options[@]}" --prefix "$folder" >/dev/null
done
tarball=$(packed_tarball)
# The build without `std` has code that no other has.
lint=(clippy --quiet --lib --package wavesmith-capi --no-default-features --profile smallest -- -D warnings)
wasm_cargo "${lint[@]}"
wasm_cargo "${lint[@]}" --cfg small

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work"/{node,manual,small/played}
install_package "$tarball" "$work/node"

# expect_under KIB FILE
expect_under() {
  local size
  size=$(($(gzip -9 <"$work/node/node_modules/wavesmith/dist/$2" | wc -c) / 1024))
  echo "$2 is $size KiB with gzip."
  ((size < $1)) || { echo "It must be under $1 KiB." >&2; return 1; }
}
expect_under 160 runtime-small.wasm
# The whole API misses that goal, as docs/speed.md says. This only keeps it from growing unseen.
expect_under 250 runtime.wasm

ROOT=$PWD CASES=$cases RECORDING=$work/tour.calls node --test --test-reporter=spec "$work"/node/{api,small}.test.js
expect_exact_replay "$work/tour.calls"
empty_folder "$out/js/played"
node "$work/node/player.js" "$cases" "$out/js/played"
compare JavaScript "$out/js/played"
node "$work/node/player.js" "$cases" "$work/small/played" small
cp "$cases"/{index.txt,*.expected} "$work/small"
sed -i '/^save /d' "$work"/small/*.expected
cases=$work/small compare "The small runtime" "$work/small/played"

manual_files javascript "$work/node" arena.wave server.js mod.js
"$WAVE" build --no-cache "$work/node/arena.wave" -o "$work/node/arena.wavec" 2>/dev/null
(cd "$work/node" && node server.js && node mod.js) | diff <(manual_block javascript "1 ogre at") -

# npm would keep an earlier tarball of the same version.
rm -rf examples/phaser/node_modules/wavesmith
npm install "${npm_options[@]}" --prefix examples/phaser --no-save "$tarball" >/dev/null
examples/phaser/node_modules/.bin/tsc --project examples/phaser
editors/vscode/node_modules/.bin/eslint --config editors/vscode/eslint.config.mjs --max-warnings 0 \
  crates/capi/js examples/phaser tests/bindings/c $here

cp -R examples/phaser "$work/game"
cp -Rl "$work/game/node_modules" "$work/manual"
echo '{ "type": "module" }' >"$work/manual/package.json"
manual_files javascript "$work/manual" vite.config.js index.html arena.wave main.js
GAME=$work/game MANUAL=$work/manual SCREENSHOTS=$out/js CHROMIUM=${CHROMIUM:-$(command -v chromium)} \
  node --test --test-reporter=spec $here/browser.test.js
