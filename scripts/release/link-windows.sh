#!/usr/bin/env bash
# Rust's linker for Windows. cargo-zigbuild drops the list of a library's exports, and Zig then exports every symbol,
# even `atexit`, which a game would link to by mistake. Zig does take the list as an input file of another name.
set -euo pipefail
arguments=()
for argument in "$@"; do
  if [[ $argument == *list.def ]]; then
    list=${argument#-Wl,}
    argument=${list%list.def}exports.def
    cp "$list" "$argument"
  fi
  arguments+=("$argument")
done
exec cargo-zigbuild zig cc -- -fno-sanitize=all -target x86_64-windows-gnu "${arguments[@]}"
