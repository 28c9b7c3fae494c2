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
wasm_cargo clippy --quiet --lib --package wavesmith-capi --no-default-features --profile smallest -- -D warnings

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work"/{node,manual}
install_package "$tarball" "$work/node"

# docs/speed.md has the size, and the goal that it misses. This only keeps it from growing unseen.
size=$(($(gzip -9 <"$work/node/node_modules/wavesmith/dist/runtime.wasm" | wc -c) / 1024))
echo "The runtime is $size KiB with gzip."
((size <= 272)) || { echo "That is over 272 KiB." >&2; exit 1; }

ROOT=$PWD CASES=$cases RECORDING=$work/tour.calls node --test --test-reporter=spec "$work/node/api.test.js"
expect_exact_replay "$work/tour.calls"
empty_folder "$out/js/played"
node "$work/node/player.js" "$cases" "$out/js/played"
compare JavaScript "$out/js/played"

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
