#!/usr/bin/env bash
# Usage: demo.sh [psql]
# Runs examples/demo on a scratch cluster. With "psql", does so quietly and opens psql there.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
source scripts/cluster.sh

show_demo() {
  local part
  for part in examples/demo/*; do
    case $part in
    *.sql) psql -Xq -v ON_ERROR_STOP=1 -P pager=off -f - <"$part" 2>&1 ;;
    *.sh) bash "$part" ;;
    esac
  done
}

scripts/build.sh
start_scratch 'fsync = off'
sql -c 'CREATE EXTENSION merit'

if [[ ${1:-} == psql ]]; then
  show_demo >/dev/null
  echo 'The demo boards are loaded: try "TABLE merit.boards;". The cluster is deleted when you quit.'
  psql
else
  show_demo
  printf '\nTo open psql on these boards, run: make psql\n'
fi
