#!/usr/bin/env bash
# Usage: [QUICK=1] run.sh [NAME...]
# Runs bench/NAME/run.sh, or all that have targets, on one scratch cluster.
# QUICK takes a tenth of the rows, and one round.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../scripts/common.sh"
source scripts/cluster.sh

(($# > 0)) || mapfile -t all < <(dirname bench/*/run.sh | xargs -n 1 basename | grep -vx -e storage -e attacks)
scripts/build.sh >/dev/null
# Room for the baselines' tables and indexes, and no checkpoint in the middle of a timing. The rest is default.
start_scratch 'shared_buffers = 4GB' 'max_wal_size = 16GB' 'checkpoint_timeout = 1h'

echo "$("$PG_CONFIG" --version), $(nproc) cores,$(grep -m1 'model name' /proc/cpuinfo | cut -d: -f2)"
printf '%-66s %12s %12s %17s %9s\n' what merit baseline 'ratio (spread)' target
for name in "${all[@]}" "$@"; do
  echo "[$name]"
  fresh_database "bench_$name"
  PGDATABASE=bench_$name bash "bench/$name/run.sh"
  sql -c "DROP DATABASE bench_$name"
done
