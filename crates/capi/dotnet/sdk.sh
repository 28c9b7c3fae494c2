# shellcheck shell=bash
# Sourced by the scripts that need the .NET SDK. It takes the user's own, and otherwise installs one with micromamba.

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false
# No server stays behind after a build.
export DOTNET_CLI_USE_MSBUILD_SERVER=0 MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false

if ! command -v dotnet >/dev/null; then
  dotnet_tools=${XDG_CACHE_HOME:-$HOME/.cache}/wavesmith/dotnet-8
  if [[ ! -f $dotnet_tools/installed ]]; then
    if ! command -v micromamba >/dev/null; then
      echo "$0: install the .NET 8 SDK, or put micromamba on PATH" >&2
      exit 2
    fi
    micromamba create --yes --quiet --prefix "$dotnet_tools" --channel conda-forge dotnet-sdk=8 >&2
    touch "$dotnet_tools/installed"
  fi
  export DOTNET_ROOT=$dotnet_tools/lib/dotnet
  export PATH=$DOTNET_ROOT:$PATH
fi
