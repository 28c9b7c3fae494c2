#!/usr/bin/env bash
# Checks the editor plugins in the real editors, and installs those first.
#   editors/test.sh            everything
#   editors/test.sh neovim     only the parts named: extension, tree-sitter, neovim, helix, vscode
# Needs Cargo, a C compiler and micromamba; installs Chromium and tmux with apt if they are missing.
set -euo pipefail
cd "$(dirname "$0")"

# tree-sitter is exact, because a test compares what it generates with the committed parser.
packages=("tree-sitter-cli=0.26.7" "nvim=0.12" "helix=25.07" "code-server=4.114" "nodejs=22")
tools=${XDG_CACHE_HOME:-$HOME/.cache}/wavesmith/editors/tools

install_editors() {
  [[ -f $tools/installed && $(<"$tools/installed") == "${packages[*]}" ]] && return
  if ! command -v micromamba >/dev/null; then
    echo "editors/test.sh installs the editors with micromamba, which is not on PATH" >&2
    exit 2
  fi
  micromamba create --yes --quiet --prefix "$tools" --channel conda-forge "${packages[@]}"
  echo "${packages[*]}" >"$tools/installed"
}

install_from_apt() {
  command -v "$1" >/dev/null && return
  local root=()
  [[ $EUID == 0 ]] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

install_from_npm() {
  [[ $1/node_modules/.package-lock.json -nt $1/package-lock.json ]] || npm ci --prefix "$1" --no-audit --no-fund
}

build_wave() {
  # WAVE may be the full path of a `wave` that is already built.
  if [[ -n ${WAVE:-} ]]; then
    PATH=$(dirname "$WAVE"):$PATH
    return
  fi
  cargo build --quiet --locked --bin wave
  PATH=$(cargo metadata --format-version 1 --no-deps | node -p 'JSON.parse(fs.readFileSync(0)).target_directory')/debug:$PATH
}

# The extension as designers get it, with `wave` inside. Without its debug information, that packs much sooner.
pack_with_wave() {
  local bin
  bin=$(mktemp -d)
  strip -o "$bin/wave" "$(command -v wave)"
  vscode/pack.sh vscode/wavesmith-with-wave.vsix "$(node -p 'process.platform + "-" + process.arch')" "$bin"
  rm -r "$bin"
}

install_editors
export PATH=$tools/bin:$PATH

[[ $# -gt 0 ]] || set -- extension tree-sitter neovim helix vscode
for part in "$@"; do
  echo "== editors: $part"
  case $part in
    extension)
      install_from_npm vscode
      for script in lint typecheck test; do npm run --silent --prefix vscode "$script"; done
      continue
      ;;
    vscode)
      [[ -n ${CHROMIUM:-} ]] || install_from_apt chromium fonts-dejavu-core
      install_from_npm vscode
      install_from_npm tests
      npm run --silent --prefix vscode vsix >/dev/null
      ;;
    helix) install_from_apt tmux ;;
    tree-sitter | neovim) ;;
    *) echo "no such part: $part" >&2; exit 2 ;;
  esac
  [[ $part == tree-sitter ]] || build_wave
  [[ $part != vscode ]] || pack_with_wave
  node --test --test-concurrency=1 --test-reporter=spec tests/"$part"*.test.js
done
