# shellcheck shell=bash
# Sourced by run.sh and bench.sh, after common.sh.

source crates/capi/dotnet/sdk.sh
source crates/capi/host.sh
install_from_apt mono mono-runtime libmono-system-core4.0-cil

# Debian has this one file, through which Mono loads a netstandard library, only in a package that brings 150 others.
facades=${XDG_CACHE_HOME:-$HOME/.cache}/wavesmith/mono/usr/lib/mono/4.5/Facades
if [[ ! -f $(dirname "$(realpath "$(command -v mono)")")/../lib/mono/4.5/Facades/netstandard.dll && ! -f $facades/netstandard.dll ]]; then
  mkdir -p "$facades"
  (cd "${facades%/usr/*}" && apt-get download -qq mono-devel && dpkg-deb --fsys-tarfile mono-devel*.deb |
    tar -x ./usr/lib/mono/4.5/Facades/netstandard.dll && rm mono-devel*.deb)
fi

# build_tests FOLDER dev|release: builds the test program from the packages, as a user gets them. FOLDER/net8 has
# NuGet's files, and FOLDER/mono has those of the Unity package.
build_tests() {
  local libraries
  empty_folder "$1"
  libraries=$(build_host_library "$2")
  crates/capi/dotnet/pack.sh "$1/packages" "$libraries" >/dev/null
  # A cache of its own, or NuGet would take an earlier build of the same version.
  export NUGET_PACKAGES=$1/nuget
  dotnet build tests/bindings/dotnet --verbosity quiet --configuration Release --source "$1/packages" \
    --artifacts-path "$1/build" -consoleLoggerParameters:NoSummary
  ln -s "$1/build/bin/Tests/release_net8.0" "$1/net8"

  mkdir "$1/mono"
  tar -xzf "$1"/packages/com.wavesmith.runtime-*.tgz -C "$1"
  cp "$1/build/bin/Tests/release_netstandard2.1/Tests.dll" "$1/package/Runtime/Wavesmith.dll" \
    "$1/package/Plugins/$(host_platform)/libwavesmith_c.so" "$1/mono"
  [[ ! -f $facades/netstandard.dll ]] || cp "$facades/netstandard.dll" "$1/mono"
}
