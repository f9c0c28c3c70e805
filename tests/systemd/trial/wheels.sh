#!/bin/bash
# Checks that every dependency has a wheel for a 64-bit Pi, beside the NumPy of each release. It needs uv.
set -euo pipefail
cd "$(dirname "$0")/../../.."

while read -r release python numpy glibc; do
    echo "== $release"
    uv pip compile --quiet --no-header --no-annotate --only-binary :all: --python-version "$python" \
        --python-platform "aarch64-manylinux_$glibc" --constraint <(echo "numpy==$numpy") pyproject.toml | xargs
done <<'END'
Bookworm 3.11 1.24.2 2_36
Trixie 3.13 2.2.4 2_40
END
