#!/usr/bin/env bash
# Usage: build.sh [CMAKE_OPTION...]
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

((pg_major >= 15)) || fail "merit needs PostgreSQL 15 or later; $PG_CONFIG is from $pg_major. Set PG_CONFIG."

# CMake's build runs a make of its own, which must not inherit the front door's flags.
unset MAKEFLAGS MAKELEVEL
cmake -S . -B "$BUILD_DIR" -DPG_CONFIG="$PG_CONFIG" -DMERIT_COMMAND="${MERIT_COMMAND:-ON}" \
  -DMERIT_WERROR="${MERIT_STRICT:-OFF}" -DCMAKE_TARGET_MESSAGES=OFF --log-level=WARNING "$@" >/dev/null ||
  fail 'the build could not be set up. If a tool or library is missing, run "make dependencies".'
cmake --build "$BUILD_DIR" --parallel "$(nproc)"

# Tells install.sh when the last build ended, and for which server.
"$PG_CONFIG" --pkglibdir >"$BUILD_DIR/built_for"
