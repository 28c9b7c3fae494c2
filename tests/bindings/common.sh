# shellcheck shell=bash
# Sourced from the repository's root by each binding's scripts.

target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
out=$target/bindings
cases=$out/cases

if [[ -z ${WAVE:-} ]]; then
  cargo build --quiet --locked -p wavesmith-cli
  export WAVE=$target/debug/wave
fi

# The scripts that one run starts share its cases.
if [[ -z ${WAVESMITH_CASES_ARE_WRITTEN:-} ]]; then
  node tests/bindings/cases.mjs "$cases"
  export WAVESMITH_CASES_ARE_WRITTEN=1
fi

# install_from_apt COMMAND PACKAGE...: installs the packages unless the command exists.
install_from_apt() {
  command -v "$1" >/dev/null && return
  local root=()
  [[ $EUID == 0 ]] || root=(sudo)
  "${root[@]}" apt-get update -qq
  "${root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

# empty_folder FOLDER: makes it, without what an earlier run left there.
empty_folder() {
  rm -rf "$1"
  mkdir -p "$1"
}

# compare LABEL FOLDER: fails unless the folder has what each case expects.
compare() {
  local name count=0
  while read -r name; do
    if ! cmp --silent "$cases/$name.expected" "$2/$name.txt"; then
      echo "$1 plays $name differently:" >&2
      diff "$cases/$name.expected" "$2/$name.txt" | head -n 10 >&2
      return 1
    fi
    count=$((count + 1))
  done <"$cases/index.txt"
  echo "$1 gives the command's orders in all $count cases."
}
