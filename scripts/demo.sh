#!/usr/bin/env bash
# Usage: demo.sh [psql | serve [ADDRESS:PORT]]
# Runs examples/demo on a scratch cluster. With "psql" or "serve", does so quietly and starts that on its boards.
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
echo 'Starting a temporary server for the demo boards...'
start_scratch 'fsync = off'
sql -c 'CREATE EXTENSION merit'

if [[ ${1:-} == psql ]]; then
  show_demo >/dev/null
  echo 'The demo boards are loaded: try "TABLE merit.boards;". They are deleted when you quit.'
  psql
elif [[ ${1:-} == serve ]]; then
  show_demo >/dev/null
  sql -c 'CREATE ROLE website LOGIN' >/dev/null \
    -c "SELECT merit.grant_access(name, 'read', 'public'), merit.grant_access(name, 'submit', 'website') FROM merit.boards"
  echo 'The demo boards are loaded. Ctrl-C stops the site and deletes them.'
  merit serve -U website --listen "${2:-127.0.0.1:8080}"
else
  show_demo
  printf '\nTo open psql on these boards, run: make psql\nTo vote on them in a browser, run: make serve\n'
fi
