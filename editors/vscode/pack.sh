#!/usr/bin/env bash
# Writes the extension for one platform, with `wave` in it.
# Usage: editors/vscode/pack.sh OUT.vsix TARGET FOLDER
# TARGET is VS Code's name for the platform, such as win32-x64. FOLDER has that platform's `wave`, and becomes bin/.
set -euo pipefail
[[ $# == 3 ]] || { echo "usage: $0 OUT.vsix TARGET FOLDER" >&2; exit 2; }
program=$3/wave
[[ $2 != win32-* ]] || program+=.exe
[[ -x $program ]] || { echo "$0: $program is missing, or not executable" >&2; exit 2; }
out=$(cd "$(dirname "$1")" && pwd)/$(basename "$1")
folder=$(cd "$3" && pwd)
cd "$(dirname "$0")"

[[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund >&2
trap 'rm -rf bin' EXIT
rm -rf bin
cp -Rp "$folder" bin
npm run --silent vsix -- --target "$2" --out "$out" >/dev/null
