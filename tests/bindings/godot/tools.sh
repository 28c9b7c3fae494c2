# shellcheck shell=bash
# Sourced from the repository's root by the scripts beside it. Finds or installs Godot, its Linux export template and
# gdtoolkit. To use your own, set GODOT to an editor of version 4.6 or later, and GODOT_TEMPLATE to its release template.

source tests/bindings/common.sh

tools=${XDG_CACHE_HOME:-$HOME/.cache}/wavesmith/godot
gdtoolkit=4.5.0

# Only Debian sid has Godot 4. It is unpacked with its libraries into a folder of its own, so the system is untouched.
unpack_godot() {
  local keyring=/usr/share/keyrings/debian-archive-keyring.gpg mirror
  # shellcheck disable=SC2016 # apt fills in its own variables.
  mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep -m1 '/debian/$' || true)
  if [[ -z $mirror || ! -f $keyring ]]; then
    echo "Set GODOT to a Godot 4 editor and GODOT_TEMPLATE to its Linux release template, or run this on Debian." >&2
    exit 2
  fi
  install_from_apt patchelf patchelf

  local apt=$tools/apt unpacked=$tools/root
  rm -rf "$apt" "$unpacked"
  mkdir -p "$apt"/{parts,lists/partial,cache/archives/partial} "$unpacked"
  echo "deb [signed-by=$keyring] $mirror sid main" >"$apt/sources.list"
  touch "$apt/status"
  local options=(-qq -o "Dir::Etc::SourceList=$apt/sources.list" -o "Dir::Etc::SourceParts=$apt/parts"
    -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt/cache" -o "Dir::State::status=$apt/status"
    -o "APT::Sandbox::User=$(id -un)")
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install -y --download-only --no-install-recommends godot godot-template-release \
    libgl1-mesa-dri libglx-mesa0 libgl1 libxcursor1 libxinerama1 libxi6 libxrandr2 libxkbcommon0
  for package in "$apt"/cache/archives/*.deb; do dpkg-deb -x "$package" "$unpacked"; done
  rm -rf "$apt"

  local libraries=$unpacked/usr/lib/x86_64-linux-gnu
  for program in godot godot-template-release; do
    patchelf --set-interpreter "$libraries/ld-linux-x86-64.so.2" --force-rpath \
      --set-rpath "$libraries:$libraries/pulseaudio" "$unpacked/usr/bin/$program"
  done
  patchelf --remove-rpath "$(realpath "$libraries/libpulse.so.0")"
  touch "$tools/installed"
}

if [[ -z ${GODOT:-} ]]; then
  [[ -f $tools/installed ]] || unpack_godot
  GODOT=$tools/root/usr/bin/godot
  export GODOT_TEMPLATE=$tools/root/usr/bin/godot-template-release
fi

install_gdtoolkit() {
  command -v gdlint >/dev/null && return
  if [[ ! -x $tools/gdtoolkit-$gdtoolkit/bin/gdlint ]]; then
    python3 -m venv "$tools/gdtoolkit-$gdtoolkit"
    "$tools/gdtoolkit-$gdtoolkit/bin/pip" install --quiet --disable-pip-version-check "gdtoolkit==$gdtoolkit"
  fi
  PATH=$PATH:$tools/gdtoolkit-$gdtoolkit/bin
}

work=$out/godot
# Godot's settings and saves go here, and not into the user's own.
isolated=(env "XDG_CONFIG_HOME=$work/home/config" "XDG_DATA_HOME=$work/home/data" "XDG_CACHE_HOME=$work/home/cache")

# run_quietly LABEL COMMAND...: Godot exits with 0 after most errors, so this also fails if it prints one.
run_quietly() {
  if ! "${isolated[@]}" timeout 600 "${@:2}" >"$work/$1.log" 2>&1 || grep -qE '^(SCRIPT ERROR|ERROR|WARNING)' "$work/$1.log"; then
    cat "$work/$1.log" >&2
    echo "Godot failed at: $1" >&2
    return 1
  fi
}

# import_project FOLDER: makes a warning in any of its scripts an error, and imports it.
import_project() {
  cat tests/bindings/godot/warnings.cfg >>"$1/project.godot"
  # Without this list, a first import without a window aborts as it ends (godotengine/godot#111048).
  mkdir -p "$1/.godot"
  echo res://addons/wavesmith/wavesmith.gdextension >"$1/.godot/extension_list.cfg"
  run_quietly "import-$(basename "$1")" "$GODOT" --headless --path "$1" --import
}

# Packs the addon and the demo into $work, and makes the tests' project beside them.
set_up_projects() {
  empty_folder "$work"
  crates/godot/pack.sh "$work"
  cp -R tests/bindings/godot/project "$work/project"
  cp -R "$work/addons" "$work/project/"
  import_project "$work/project"
}
