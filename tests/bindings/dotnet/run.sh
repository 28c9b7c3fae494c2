#!/usr/bin/env bash
# Tests the .NET library: its NuGet package on .NET 8, and the files of its Unity package on Mono.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh
source tests/bindings/dotnet/build.sh

for folder in crates/capi/dotnet tests/bindings/dotnet; do
  dotnet format whitespace $folder --folder --verify-no-changes
done

work=$out/dotnet/test
build_tests "$work" dev

# play LABEL COMMAND...
play() {
  "${@:2}" api tests/bindings/tour.wave "$work/tour.calls"
  expect_exact_replay "$work/tour.calls"
  empty_folder "$work/played"
  "${@:2}" play "$cases" "$work/played"
  compare "$1" "$work/played"
}
play ".NET 8" dotnet "$work/net8/Tests.dll"
play Mono mono "$work/mono/Tests.dll"

while read -r file; do
  [[ -f $file.meta ]] || { echo "Unity would ignore $file, which has no .meta" >&2; exit 1; }
done < <(find "$work/package" -mindepth 1 ! -name '*.meta')

# Outside the checkout, as a reader has it.
game=$(mktemp -d)
trap 'rm -rf "$game"' EXIT
manual_files dotnet "$game" nuget.config Game.csproj arena.wave Program.cs
manual_block dotnet "static class Fragments" >"$game/Fragments.cs"
cp -R "$work/packages" "$game"
(cd "$game" && PATH=$(dirname "$WAVE"):$PATH dotnet run) | diff <(manual_block dotnet "1 ogre with") -
echo "The manual's game builds and plays."
