# shellcheck shell=bash disable=SC2154
# Sourced by run.sh and bench.sh, after common.sh.

npm_options=(--no-audit --no-fund --no-update-notifier --loglevel error)

# Prints the package's path. TARBALL may be the full path of one that is already packed.
packed_tarball() {
  if [[ -n ${TARBALL:-} ]]; then echo "$TARBALL"; else crates/capi/js/pack.sh "$out/js/packages"; fi
}

# install_package TARBALL FOLDER: makes a project in an empty folder that has only the package, and these scripts.
install_package() {
  echo '{ "type": "module" }' >"$2/package.json"
  npm install "${npm_options[@]}" --prefix "$2" "$1" >/dev/null
  cp tests/bindings/js/{api.test,small.test,bench,player}.js "$2"
}
