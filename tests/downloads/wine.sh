# shellcheck shell=bash
# Sourced from the repository's root, after scripts/release/toolchain.sh. Gives Wine a Windows of its own.

# install_packages COMMAND PACKAGE...: installs the packages unless the command exists.
install_packages() {
  command -v "$1" >/dev/null && return
  local root=()
  [[ $EUID == 0 ]] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

# Call stop_wine afterwards.
start_wine() {
  install_packages wine wine wine64
  # Without the overrides, Wine offers to download Mono and Gecko, and adds to the desktop's menus.
  export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe=" WINEDEBUG=-all LC_ALL=C.UTF-8
  # shellcheck disable=SC2154
  export WINEPREFIX=$cross_target/wine
  mkdir -p "$WINEPREFIX"
  # Started here, Wine's services hold no test's pipes open, and need not start again for each command.
  wineserver --persistent
  wine wineboot </dev/null >/dev/null 2>&1
  local library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
  [[ -f $library ]] || zig cc -target x86_64-windows-gnu -O2 -shared tests/downloads/process-prng.c -ladvapi32 -o "$library"
}

# Ends only what runs in this WINEPREFIX.
stop_wine() {
  wineserver --kill
}
