#!/usr/bin/env bash
# Runs every case, and writes the table into docs/speed.md.
set -euo pipefail
cd "$(dirname "$0")/.."

cargo build --release -p wavesmith-benches
table=$(cargo run --quiet --release -p wavesmith-benches)
echo "$table"
page=$(TABLE=$table awk '
  /^<!-- end of figures/ { skipping = 0 }
  !skipping { print }
  /^<!-- figures/ { print ENVIRON["TABLE"]; skipping = 1 }
' docs/speed.md)
echo "$page" >docs/speed.md
