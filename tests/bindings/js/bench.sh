#!/usr/bin/env bash
# Builds Node's part of tests/bindings/bench.sh.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh
source tests/bindings/js/install.sh

tarball=$(packed_tarball)
empty_folder "$out/js/release"
install_package "$tarball" "$out/js/release"
printf '#!/usr/bin/env bash\nexec node %q "$@"\n' "$out/js/release/bench.js" >"$out/js/bench"
chmod +x "$out/js/bench"
