#!/usr/bin/env bash
# Builds the parts of .NET 8 and Mono in tests/bindings/bench.sh.
set -euo pipefail
cd "$(dirname "$0")/../../.."
source tests/bindings/common.sh
source tests/bindings/dotnet/build.sh

work=$out/dotnet/release
build_tests "$work" release
printf '#!/usr/bin/env bash\nexec %q %q bench "$@"\n' "$(command -v dotnet)" "$work/net8/Tests.dll" >"$out/dotnet/bench"
printf '#!/usr/bin/env bash\nexec mono %q bench "$@"\n' "$work/mono/Tests.dll" >"$out/dotnet/bench-mono"
chmod +x "$out"/dotnet/bench{,-mono}
