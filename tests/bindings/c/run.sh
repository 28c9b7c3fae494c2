#!/usr/bin/env bash
# Tests the C ABI: its header, its functions under valgrind, the CMake example and the LÖVE game.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh
source crates/capi/host.sh

here=tests/bindings/c
work=$out/c/test
empty_folder "$work"
install_from_apt c++ g++
install_from_apt cmake cmake make
install_from_apt valgrind valgrind
install_from_apt cppcheck cppcheck
install_from_apt love love libgl1-mesa-dri
install_from_apt xvfb-run xvfb xauth
install_from_apt luacheck lua-check

# Without its default features, which also shows that the crate builds so.
cargo run --quiet --locked -p wavesmith-capi --no-default-features --features generate -- --check
warnings=(-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror)
cc -std=c99 "${warnings[@]}" -fsyntax-only -x c crates/capi/include/wavesmith.h
c++ -std=c++11 "${warnings[@]}" -fsyntax-only -x c++ crates/capi/include/wavesmith.h
echo "The header is up to date, and compiles as C99 and C++."
node $here/abi.mjs crates/capi/include/wavesmith.h | cc -std=c99 "${warnings[@]}" -I crates/capi/include -x c - -o "$work/abi"
if ! "$work/abi" | diff $here/abi.txt - >&2; then
  echo "The C ABI has changed. A line with < breaks released games, so put it back. Add a line with > to $here/abi.txt," >&2
  echo "and raise WAVESMITH_ABI_VERSION once for each release that adds any." >&2
  exit 1
fi
cppcheck --quiet --error-exitcode=1 --enable=warning,portability --std=c99 -I crates/capi/include $here examples/c tests/fuzz/capi.c
luacheck --quiet --std luajit+love --globals love -- examples/love $here

libraries=$(build_host_library dev)
package=$(crates/capi/pack.sh "$work" "$libraries")
diff <(grep -v '^ *\(///\|\*\)' "$package/include/wavesmith.h" | grep -o 'wavesmith_[a-z_]*(' | tr -d '(' | sort) \
  <(nm --dynamic --defined-only --just-symbols "$package/lib/libwavesmith_c.so" | sort)

node $here/misuse.mjs "$package/include/wavesmith.h" >"$work/misuse.c"
for source in $here/{api,player}.c "$work/misuse.c"; do
  cc -std=c99 -g "${warnings[@]}" -I $here -I "$package/include" "$source" -o "$work/$(basename "$source" .c)" \
    -L "$package/lib" -lwavesmith_c -Wl,-rpath,"$package/lib"
done

valgrind=(valgrind --quiet --error-exitcode=1 --leak-check=full "--show-leak-kinds=definite,indirect"
  "--errors-for-leak-kinds=definite,indirect")
"$WAVE" build --no-cache tests/bindings/tour.wave -o "$work/tour.wavec" 2>/dev/null
"${valgrind[@]}" "$work/api" tests/bindings/tour.wave "$work/tour.calls"
expect_exact_replay "$work/tour.calls"
"${valgrind[@]}" "$work/misuse" "$work/tour.wavec"
mkdir "$work/played"
"${valgrind[@]}" "$work/player" "$cases" "$work/played"
compare C "$work/played"
cargo test --quiet --locked -p wavesmith-capi --lib --no-default-features \
  --config "target.'cfg(unix)'.runner = '${valgrind[*]}'"

# build_with_cmake SOURCE BUILD
build_with_cmake() {
  cmake -S "$1" -B "$2" -DCMAKE_PREFIX_PATH="$package" -DWAVE_EXECUTABLE="$WAVE" -DCMAKE_C_FLAGS="${warnings[*]}" >/dev/null
  cmake --build "$2" >/dev/null
}

build_with_cmake examples/c "$work/example"
"${valgrind[@]}" "$work/example/game" "$work/example/keep.wavec" | diff $here/example.expected -

mkdir "$work/manual"
manual_files c "$work/manual" CMakeLists.txt arena.wave main.c
build_with_cmake "$work/manual" "$work/manual/build"
(cd "$work/manual" && build/game) | diff <(manual_block c "1 ogre with") -
for text in "// main.c" write_save take_edit; do manual_block c "$text"; done |
  cc -std=c99 "${warnings[@]}" -Wno-unused-function -I "$package/include" -fsyntax-only -x c -
echo "The CMake example and the manual's game build and play."

cp -R examples/love "$work/love"
cp "$package"/{include/wavesmith.h,lib/libwavesmith_c.so} "$work/love"
mv "$work/love/main.lua" "$work/love/example.lua"
cp $here/love.lua "$work/love/main.lua"
SCREENSHOTS=$work XDG_DATA_HOME=$work XDG_RUNTIME_DIR=$work xvfb-run --auto-servernum timeout 300 love "$work/love"
