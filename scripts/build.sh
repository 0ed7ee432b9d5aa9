#!/usr/bin/env bash
# Usage: build.sh [install | CMAKE_OPTION...]
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

((pg_major >= 15)) || fail "merit needs PostgreSQL 15 or later; $PG_CONFIG is from $pg_major. Set PG_CONFIG."

install=false
if [[ ${1:-} == install ]]; then
  install=true
  shift
fi

# CMake's build runs a make of its own, which must not inherit the front door's flags.
unset MAKEFLAGS MAKELEVEL
cmake -S . -B "$BUILD_DIR" -DPG_CONFIG="$PG_CONFIG" -DCMAKE_TARGET_MESSAGES=OFF --log-level=WARNING "$@" >/dev/null
cmake --build "$BUILD_DIR" --parallel "$(nproc)"
if $install; then
  cmake --install "$BUILD_DIR"
fi
