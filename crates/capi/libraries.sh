# shellcheck shell=bash
# Sourced by the packing scripts, whose arguments are `OUT [LIBRARIES]`. It sets $root, $version, $out and $libraries.
#
# LIBRARIES has a folder for each platform, named as .NET names them:
#   linux-x64, linux-arm64   libwavesmith_c.so
#   osx-x64, osx-arm64       libwavesmith_c.dylib
#   win-x64, win-arm64       wavesmith_c.dll, and its import library
# A THIRD-PARTY.txt beside those folders goes into the .NET packages.
# Without LIBRARIES, the library is built for this machine.

if [[ $# -lt 1 || $# -gt 2 ]]; then
  echo "usage: $0 OUT [LIBRARIES]" >&2
  exit 2
fi
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034
version=$(sed -n 's/^version = "\(.*\)"/\1/p' "$root/Cargo.toml")
mkdir -p "$1"
# shellcheck disable=SC2034
out=$(cd "$1" && pwd)

if [[ $# == 2 ]]; then
  libraries=$(cd "$2" && pwd)
else
  # shellcheck source=crates/capi/host.sh
  source "$root/crates/capi/host.sh"
  libraries=$(cd "$root" && build_host_library release)
fi

# Prints the path of the library in one platform's folder.
library_in() {
  case $(basename "$1") in
    linux-x64 | linux-arm64) echo "${1%/}/libwavesmith_c.so" ;;
    osx-x64 | osx-arm64) echo "${1%/}/libwavesmith_c.dylib" ;;
    win-x64 | win-arm64) echo "${1%/}/wavesmith_c.dll" ;;
    *) echo "$0: $libraries should hold only folders such as linux-x64, osx-arm64 and win-x64" >&2; return 2 ;;
  esac
}

for folder in "$libraries"/*/; do
  library=$(library_in "$folder")
  [[ -f $library ]] || { echo "$0: $library is missing" >&2; exit 2; }
done
