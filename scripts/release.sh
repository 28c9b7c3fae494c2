#!/usr/bin/env bash
# Builds the release into a folder, with checksums, and checks it. docs/downloads.md describes the files.
#   scripts/release.sh OUT                    everything, and then tests/downloads/run.sh
#   scripts/release.sh OUT vscode win-x64     only the parts and platforms named; the other files in OUT stay
# Runs on Linux x86-64. Needs Cargo, Node.js, Python 3 with venv, micromamba, a C compiler and zip.
set -euo pipefail

platform_parts=(wave c vscode)
shared_parts=(godot dotnet playground npm)

usage() {
  cat >&2 <<END
usage: $0 OUT [PART...] [PLATFORM...]
  parts for each platform:   ${platform_parts[*]}
  parts for all platforms:   ${shared_parts[*]}
  platforms:                 ${all_platforms[*]}
END
  exit 2
}

caller=$PWD
cd "$(dirname "$0")/.."
source scripts/release/toolchain.sh
source scripts/release/parts.sh

is_among() {
  local word
  for word in "${@:2}"; do [[ $word != "$1" ]] || return 0; done
  return 1
}

[[ $# -gt 0 && $1 != -* ]] || usage
if is_among "$1" "${platform_parts[@]}" "${shared_parts[@]}" "${all_platforms[@]}"; then
  echo "$0: name a folder before \`$1\`, or write ./$1 for a folder of that name" >&2
  usage
fi
parts=() platforms=()
for word in "${@:2}"; do
  if is_among "$word" "${platform_parts[@]}" "${shared_parts[@]}"; then
    parts+=("$word")
  elif is_among "$word" "${all_platforms[@]}"; then
    platforms+=("$word")
  else
    echo "$0: \`$word\` is neither a part nor a platform" >&2
    usage
  fi
done
if [[ ${#parts[@]} == 0 ]]; then
  parts=("${platform_parts[@]}")
  [[ ${#platforms[@]} -gt 0 ]] || parts+=("${shared_parts[@]}")
fi
[[ ${#platforms[@]} -gt 0 ]] || platforms=("${all_platforms[@]}")

for program in cargo node npm python3 micromamba cc zip; do
  command -v $program >/dev/null || { echo "$0 needs $program, which is not on PATH" >&2; exit 2; }
done

out=$(cd "$caller" && mkdir -p "$1" && cd "$1" && pwd)
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# make_part PART [PLATFORM]: a file reaches OUT only once it is whole.
make_part() {
  echo "== release: $*" >&2
  work=$scratch/work packed=$scratch/packed
  rm -rf "$work" "$packed"
  mkdir "$work" "$packed"
  "pack_$1" "${@:2}"
  rm -f "$out/SHA256SUMS"
  mv "$packed"/* "$out"
  (cd "$out" && shopt -s nullglob && sha256sum -- *"$version"*.{zip,tar.gz,tgz,vsix,nupkg} | sort -k2 >SHA256SUMS)
}

for platform in "${platforms[@]}"; do
  for part in "${platform_parts[@]}"; do
    if is_among "$part" "${parts[@]}"; then make_part "$part" "$platform"; fi
  done
done
for part in "${shared_parts[@]}"; do
  if is_among "$part" "${parts[@]}"; then make_part "$part"; fi
done

[[ $# -gt 1 ]] || tests/downloads/run.sh "$out"
echo "The release is in $out."
