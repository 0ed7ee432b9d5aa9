# shellcheck shell=bash
# What every script starts with: strict mode, the project's root as the working folder, and the build's paths.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

heading() { printf '\n== %s\n' "$*"; }

fail() {
  printf 'error: %s\n' "$*" >&2
  exit 1
}

PG_CONFIG=${PG_CONFIG:-pg_config}
command -v "$PG_CONFIG" >/dev/null || fail "there is no $PG_CONFIG. Run \"make dependencies\", or set PG_CONFIG."
pg_major=$("$PG_CONFIG" --version | sed -E 's/[^0-9]*([0-9]+).*/\1/')
# With MERIT_STRICT=1 a warning fails the build, which has a folder of its own.
export PG_CONFIG BUILD_DIR=${BUILD_DIR:-$PWD/build/pg$pg_major${MERIT_STRICT:+-strict}}

# Public data sets for the tests and benchmarks that use real input. Those skip when it is absent.
export MERIT_DATA=${MERIT_DATA:-$PWD/../shared/data}
