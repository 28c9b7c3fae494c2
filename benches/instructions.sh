#!/usr/bin/env bash
# Counts each workload's instructions in the release and in the working tree, and fails if any grew by over 5%.
# Usage: instructions.sh [runtime | tools | CASE]...      See "Instruction counts" in docs/speed.md.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
source tests/release/checkout.sh

limit=1.05
# The cases that the release can run, by the build that they need.
runtime=(busy-tickets calm-tickets mixed-tickets survivors checksum focus signal progress busy blocked calm mixed phases entries rules camps directors)
tools=(seeds load schedule-growth script-growth error-growth typo-growth editor bake)

group_of() {
  if [[ " ${runtime[*]} " == *" $1 "* ]]; then
    echo runtime
  elif [[ " ${tools[*]} " == *" $1 "* ]]; then
    echo tools
  else
    echo "error: no counted case is called \`$1\`; try runtime, tools, ${runtime[*]} ${tools[*]}" >&2
    exit 2
  fi
}

# Builds the group $1 of the checkout in the current folder, in the build folder $2.
build() {
  local features=()
  [[ $1 == tools ]] || features=(--no-default-features)
  WAVESMITH_COUNTING=1 cargo build --release -p wavesmith-benches --bin instructions --target-dir "$2" "${features[@]}"
}

# Prints the workloads of the case $2 and their counts, from the program in the build folder $1.
count() {
  WAVESMITH_COMPILER=$release_tools/asset valgrind --quiet --tool=callgrind --combine-dumps=yes \
    --zero-before=wavesmith_benches::counting::work_begins --dump-before=wavesmith_benches::counting::work_ends \
    --callgrind-out-file="$work/callgrind" "$1/release/instructions" "$2" >"$work/names"
  # The last total is of the program's exit.
  sed -n 's/^totals: //p' "$work/callgrind" | sed '$d' >"$work/totals"
  if [[ ! -s $work/names || $(wc -l <"$work/names") != $(wc -l <"$work/totals") ]]; then
    echo "error: callgrind did not write one count for each stretch of work in \`$2\`" >&2
    exit 2
  fi
  paste "$work/names" "$work/totals"
}

# The release runs the working tree's benchmarks, so that both sides do the same work.
count_release() (
  flock 9
  [[ ! -f $counts/$2 ]] || exit 0
  local source=$cache/benches-$1
  check_out_release "$source"
  if ! diff -rq benches "$source/benches" >/dev/null; then
    rm -rf "$source/benches"
    cp -R benches "$source/benches"
  fi
  (cd "$source" && build "$1" target)
  count "$source/target" "$2" >"$counts/$2.partial"
  mv "$counts/$2.partial" "$counts/$2"
) 9>"$cache/benches-$1.lock"

cases=()
[[ $# != 0 ]] || set -- runtime tools
for name; do
  case $name in
    runtime) cases+=("${runtime[@]}") ;;
    tools) cases+=("${tools[@]}") ;;
    *) cases+=("$name") ;;
  esac
done
for name in "${cases[@]}"; do
  group_of "$name" >/dev/null
done
if ! command -v valgrind >/dev/null; then
  echo "error: $0 needs valgrind, which is not on PATH" >&2
  exit 2
fi

build_release_tools
counts=$cache/counts-$(cache_key benches/Cargo.toml benches/src)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$counts"

built=
for name in "${cases[@]}"; do
  group=$(group_of "$name")
  [[ -f $counts/$name ]] || count_release "$group" "$name"
  if [[ $built != *$group* ]]; then
    reuse_dependencies "$cache/benches-$group/target/release" "$target/instructions-$group/release"
    build "$group" "$target/instructions-$group"
    built+=$group
  fi
  cat "$counts/$name" >>"$work/release"
  count "$target/instructions-$group" "$name" >>"$work/tree"
done

paste "$work/release" "$work/tree" | awk -F '\t' -v limit=$limit '
  !($1 in release) { names[++n] = $1 }
  { release[$1] += $2; tree[$1] += $4 }
  END {
    printf "%-36s %13s %13s %7s\n", "Workload", "Release", "Tree", "Ratio"
    for (i = 1; i <= n; i++) {
      name = names[i]
      ratio = tree[name] / release[name]
      over += ratio > limit
      printf "%-36s %13.0f %13.0f %7.4f%s\n", name, release[name], tree[name], ratio, (ratio > limit ? "  OVER " limit : "")
    }
    exit (over > 0)
  }'
