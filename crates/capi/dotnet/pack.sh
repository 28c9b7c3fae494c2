#!/usr/bin/env bash
# Writes the NuGet package, OUT/Wavesmith.VERSION.nupkg, and Unity's, OUT/com.wavesmith.runtime-VERSION.tgz.
# Usage: crates/capi/dotnet/pack.sh OUT [LIBRARIES]. ../libraries.sh describes LIBRARIES.
set -euo pipefail
# shellcheck source=crates/capi/libraries.sh
source "$(dirname "$0")/../libraries.sh"
here=$root/crates/capi/dotnet
# shellcheck source=crates/capi/dotnet/sdk.sh
source "$here/sdk.sh"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

for folder in "$libraries"/*/; do
  native=$work/runtimes/$(basename "$folder")/native
  mkdir -p "$native"
  cp "$(library_in "$folder")" "$native"
done
notices=$libraries/THIRD-PARTY.txt
[[ -f $notices ]] || notices=
dotnet pack "$here/Wavesmith" --verbosity quiet --output "$out" --artifacts-path "$work/build" \
  -p:Version="$version" -p:Runtimes="$work/runtimes" -p:Notices="$notices" >&2
echo "$out/Wavesmith.$version.nupkg"

mkdir -p "$work/package/Runtime"
cd "$work/package"
cp "$work"/build/bin/Wavesmith/release/Wavesmith.{dll,xml} Runtime
cp "$here/README.md" .
cp "$root/LICENSE" LICENSE.md
cat >package.json <<END
{
  "name": "com.wavesmith.runtime",
  "version": "$version",
  "displayName": "Wavesmith",
  "description": "A deterministic spawn director for games",
  "unity": "2021.3",
  "license": "MIT"
}
END

# Unity ignores a package's file unless it has a .meta. The id comes from the path, so that it outlasts an upgrade.
meta() {
  printf 'fileFormatVersion: 2\nguid: %s\n' "$(printf 'wavesmith/%s' "$1" | git hash-object --stdin | cut -c1-32)" >"$1.meta"
  cat >>"$1.meta"
}

# plugin PATH OS PLAYER CPU: a native library, for the editor and the player of one platform.
plugin() {
  meta "$1" <<END
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {}
  - first:
      Editor: Editor
    second:
      enabled: 1
      settings:
        CPU: $4
        DefaultValueInitialized: true
        OS: $2
  - first:
      Standalone: $3
    second:
      enabled: 1
      settings:
        CPU: $4
END
}

for folder in "$libraries"/*/; do
  platform=$(basename "$folder")
  case $platform in
    linux-x64) settings=(Linux Linux64 x86_64) ;;
    osx-x64) settings=(OSX OSXUniversal x86_64) ;;
    osx-arm64) settings=(OSX OSXUniversal ARM64) ;;
    win-x64) settings=(Windows Win64 x86_64) ;;
    win-arm64) settings=(Windows Win64 ARM64) ;;
    *) continue ;; # Unity has no desktop player for Linux on Arm.
  esac
  mkdir -p "Plugins/$platform"
  cp "$(library_in "$folder")" "Plugins/$platform"
  plugin "Plugins/$platform"/* "${settings[@]}"
done

meta Runtime/Wavesmith.dll <<END
PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 1
      settings: {}
END
for file in README.md LICENSE.md Runtime/Wavesmith.xml; do meta $file <<<"TextScriptImporter: {}"; done
if [[ -n $notices ]]; then
  cp "$notices" .
  meta THIRD-PARTY.txt <<<"TextScriptImporter: {}"
fi
meta package.json <<<"PackageManifestImporter: {}"
while read -r folder; do
  meta "${folder#./}" <<<$'folderAsset: yes\nDefaultImporter: {}'
done < <(find . -mindepth 1 -type d)

tar -czf "$out/com.wavesmith.runtime-$version.tgz" -C "$work" package
echo "$out/com.wavesmith.runtime-$version.tgz"
