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

# expect_exact_replay FILE: fails unless the command replays this recording of tour.wave, with its one kill, to the
# checksum that the game had.
expect_exact_replay() {
  local remarks
  grep --quiet '"killed"' "$1"
  remarks=$("$WAVE" run tests/bindings/tour.wave --calls "$1" --format jsonl 2>&1 >/dev/null)
  [[ -z $remarks ]] || { echo "$remarks" >&2; return 1; }
}

# manual_block PAGE TEXT: prints the first fenced block of docs/PAGE.md that holds the text.
manual_block() {
  TEXT=$2 awk '/^```/ { if (inside && index(block, ENVIRON["TEXT"])) { found = 1; exit } inside = !inside; block = ""; next }
    { block = block $0 "\n" }
    END { if (!found) print FILENAME " has no block with " ENVIRON["TEXT"] >"/dev/stderr"; else printf "%s", block; exit !found }' \
    "docs/$1.md"
}

# manual_files PAGE FOLDER FILE...: writes each file from the block that names it in a comment.
manual_files() {
  local file comment
  for file in "${@:3}"; do
    case $file in
      *.txt) comment='#' ;;
      *.config | *.csproj | *.html) comment='<!--' ;;
      *) comment=// ;;
    esac
    manual_block "$1" "$comment $file" >"$2/$file"
  done
}
