#!/usr/bin/env bash
# Measures `wave` on a large campaign, against the release. See "A campaign" in docs/speed.md.
# Usage: campaign.sh [ROUNDS]
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
source tests/release/checkout.sh

rounds=${1:-3}
gnu_time=$(type -P time || true)
if [[ -z $gnu_time ]]; then
  echo "error: $0 needs GNU time, which is not on PATH" >&2
  exit 2
fi

build_commands
declare -A wave=([release]=$release_wave [tree]=$tree_wave)

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints a message of the language server protocol. $1 is the inside of its JSON object.
message() {
  local body="{\"jsonrpc\":\"2.0\",$1}"
  printf 'Content-Length: %d\r\n\r\n%s' "${#body}" "$body"
}

# An editor opens the first level of the folder $1, and asks for the references to a kind that every level spawns.
ask_for_references() {
  local level=$1/levels/level-1.wave text
  local document="\"uri\":\"file://$level\""
  text=$(sed 's/"/\\"/g; s/$/\\n/' "$level" | tr -d '\n')
  message "\"id\":1,\"method\":\"initialize\",\"params\":{\"capabilities\":{},\"workspaceFolders\":[{\"name\":\"campaign\",\"uri\":\"file://$1\"}]}"
  message '"method":"initialized","params":{}'
  message "\"method\":\"textDocument/didOpen\",\"params\":{\"textDocument\":{$document,\"languageId\":\"wave\",\"version\":1,\"text\":\"$text\"}}"
  message "\"id\":2,\"method\":\"textDocument/references\",\"params\":{\"textDocument\":{$document},\"position\":{\"line\":2,\"character\":9},\"context\":{\"includeDeclaration\":true}}"
  message '"id":3,"method":"shutdown"'
  message '"method":"exit"'
}

# Runs the job $2 with the `wave` of $1 on $3 levels, and adds its CPU time, peak memory and time on the clock to the samples.
measure() {
  local folder=$work/$3 arguments found
  case $2 in
    check) arguments=(check --deny-warnings "$folder/levels") ;;
    build) arguments=(build "$folder/levels" -o "$work/assets") ;;
    references) arguments=(lsp) ;;
  esac
  rm -rf "$work/assets" "$work/records"
  if ! WAVE_CACHE_DIR=$work/records "$gnu_time" -a -o "$work/samples" -f "$1 $2 $3 %U %S %M %e" \
    "${wave[$1]}" "${arguments[@]}" <"$work/requests-$3" >"$work/output" 2>"$work/errors"; then
    cat "$work/errors" >&2
    exit 1
  fi
  case $2 in
    check) return ;;
    build) found=$(find "$work/assets" -name '*.wavec' | wc -l) ;;
    references) found=$(grep -o 'level-[0-9]*\.wave' "$work/output" | sort -u | wc -l) ;;
  esac
  if [[ $found != "$3" ]]; then
    echo "error: \`$2\` of the $1 covered $found of $3 levels" >&2
    exit 1
  fi
}

for levels in 200 2000; do
  mkdir -p "$work/$levels/levels"
  awk -v folder="$work/$levels" -v levels=$levels -f benches/campaign.awk
  ask_for_references "$work/$levels" >"$work/requests-$levels"
done
for ((round = 0; round < rounds; round++)); do
  measure release check 2000
  measure release build 2000
  measure release references 200
  for job in check build references; do
    measure tree "$job" 200
    measure tree "$job" 2000
  done
done

awk '
  {
    key = $1 " " $2 " " $3
    if (!(key in cpu) || $4 + $5 < cpu[key]) cpu[key] = $4 + $5
    if (!(key in time) || $7 < time[key]) time[key] = $7
    if ($6 / 1024 > memory[key]) memory[key] = $6 / 1024
  }
  function row(what, format, above, below, goal, is_met) {
    printf "| %s | " format " / " format " | %.2f× | %s | %s |\n", what, above, below, above / below, goal, is_met
  }
  function met(holds) { return holds ? "yes" : "**no**" }
  function rows(title, job, levels) {
    old = "release " job " " levels; new = "tree " job " " levels
    row(title ", " levels " levels: time, release / now", "%.2f s", time[old], time[new], "≥ 5×", met(time[old] >= 5 * time[new]))
    row("The same: CPU time", "%.2f s", cpu[old], cpu[new], "", "")
    row("The same: memory", "%.0f MiB", memory[old], memory[new], "", "")
    many = memory["tree " job " 2000"]; few = memory["tree " job " 200"]
    row(title ": memory, 2000 levels / 200", "%.0f MiB", many, few, "≤ 2×", met(many <= 2 * few))
  }
  END {
    print "| Case | Measured | Figure | Goal | Met |\n|---|---|---|---|---|"
    rows("Check", "check", 2000)
    rows("Build", "build", 2000)
    rows("Find references", "references", 200)
  }' "$work/samples"
