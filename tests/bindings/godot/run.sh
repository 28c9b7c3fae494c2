#!/usr/bin/env bash
# Checks the Godot addon: its code, the cases, its behaviour in a game and in the editor, and an export of the demo.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/godot/tools.sh

install_gdtoolkit
scripts=(crates/godot/addons crates/godot/demo tests/bindings/godot)
gdformat --check "${scripts[@]}"
gdlint "${scripts[@]}"

manifest=(--manifest-path crates/godot/Cargo.toml)
cargo fmt "${manifest[@]}" --check
cargo clippy "${manifest[@]}" --quiet --locked --release -- -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc "${manifest[@]}" --quiet --locked --release --no-deps --document-private-items

set_up_projects

empty_folder "$work/played"
run_quietly cases "$GODOT" --headless --path "$work/project" --script player.gd -- "$cases" "$work/played"
compare Godot "$work/played"

# run_suite LABEL OPTION...: these tests print errors on purpose, and check them themselves.
run_suite() {
  "${isolated[@]}" timeout 600 "$GODOT" --headless --path "$work/project" "${@:2}" >"$work/$1.log" 2>&1 &&
    grep ' passed, 0 failed$' "$work/$1.log" && return
  cat "$work/$1.log" >&2
  return 1
}
run_suite game --fixed-fps 60 --script game/main.gd
run_suite editor --editor -- test

demo=$work/demo
cp tests/bindings/godot/playthrough.gd "$demo/"
printf '\n[autoload]\n\nPlaythrough="*res://playthrough.gd"\n' >>"$demo/project.godot"
sed -i "s|^custom_template/release=.*|custom_template/release=\"$GODOT_TEMPLATE\"|" "$demo/export_presets.cfg"
import_project "$demo"

# The export must have an edit of an import that no editor has seen.
sed -i 's/hp: 90/hp: 77/' "$demo/levels/bestiary.wave"
mkdir "$work/exported"
export_demo=("$GODOT" --headless --path "$demo" --export-release Linux "$work/exported/demo")
run_quietly export "${export_demo[@]}"
run_quietly exported "$work/exported/demo" --headless --fixed-fps 60
grep -x 'won; the queen has 77 hp' "$work/exported.log" || { cat "$work/exported.log" >&2; exit 1; }

echo 'spawn 1 quean' >>"$demo/levels/arena.wave"
"${isolated[@]}" "${export_demo[@]}" >"$work/wrong-export.log" 2>&1 || true
grep -o 'res://levels/arena.wave has errors.*' "$work/wrong-export.log" || { cat "$work/wrong-export.log" >&2; exit 1; }
