#!/usr/bin/env bash
# Writes the programs that tests/bindings/bench.sh times: GDScript on a WavesmithDirector, and on a WavesmithSpawner.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/godot/tools.sh

set_up_projects

# They run as an exported game, since the editor's build of Godot checks much more as it runs a script.
project=$work/project
cp crates/godot/demo/export_presets.cfg "$project/"
sed -i "s|^custom_template/release=.*|custom_template/release=\"$GODOT_TEMPLATE\"|" "$project/export_presets.cfg"
printf '\n[application]\n\nrun/main_scene="res://bench.tscn"\n' >>"$project/project.godot"
mkdir "$work/exported"
run_quietly export "$GODOT" --headless --path "$project" --export-release Linux "$work/exported/bench"

write_program() {
  printf '#!/usr/bin/env bash\nexec %s --headless -- "$@" %s\n' "$(printf '%q ' "${isolated[@]}" "$work/exported/bench")" "$2" >"$work/$1"
  chmod +x "$work/$1"
}
write_program bench director
write_program bench-spawner node
