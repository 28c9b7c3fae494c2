#!/bin/sh
# Teaches Helix the .wave language. Run it again to update. Needs a C compiler.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
config=${XDG_CONFIG_HOME:-$HOME/.config}/helix
source=$here/../tree-sitter-wave/src

mkdir -p "$config/runtime/grammars" "$config/runtime/queries/wave"
# Built aside and then moved, because a running Helix has the old file mapped.
parser=$config/runtime/grammars/wave.so
"${CC:-cc}" -shared -fPIC -Os -I "$source" "$source/parser.c" "$source/scanner.c" -o "$parser.new"
mv "$parser.new" "$parser"
cp "$here"/queries/wave/*.scm "$config/runtime/queries/wave/"

if grep -Eqs "^[[:space:]]*name *= *[\"']wave[\"']" "$config/languages.toml"; then
  echo "$config/languages.toml already describes wave, so it is left as it is."
else
  { echo; cat "$here/languages.toml"; } >>"$config/languages.toml"
fi
echo "Installed in $config. Check it with: hx --health wave"
