#!/usr/bin/env bash
# Compares the working tree with the release: see "How it is held" in docs/compatibility.md.
# Usage: run.sh [--exact] [--only CASE] [COUNT]
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/release/checkout.sh

build_release_tools
reuse_dependencies "$cache/levels/target/compare" "$target/compare"
build_check --bin probe
"$release_tools/compare" "$cache/levels" "$target/compare/probe" "$target/compare/differences" "$@"
