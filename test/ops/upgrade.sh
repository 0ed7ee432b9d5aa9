# shellcheck shell=bash
# pg_upgrade to the server of NEW_PG_CONFIG, or without that to a fresh cluster of the same version.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh

old_bin=$(dirname "$(command -v pg_ctl)")
new_bin=$old_bin
if [[ -n ${NEW_PG_CONFIG:-} ]]; then
  new_bin=$(
    env -u BUILD_DIR PG_CONFIG="$NEW_PG_CONFIG" bash -c 'source scripts/common.sh && source scripts/cluster.sh &&
      scripts/build.sh >&2 && stage_server '"$SCRATCH/new_server"
  )
fi

export PGPORT=5448
own_cluster old "$PGPORT" 'fsync = off'
make_boards
vote_in_haste
moment=$(sql -c 'SELECT now()')
before=$(state "$moment")
versions=$(sql -c 'SHOW server_version')
checksums=$(sql -c 'SHOW data_checksums')
stop_server old

PATH=$new_bin:$PATH
own_clusters+=(new)
new_cluster new "$PGPORT" 'fsync = off'
versions+=" to $(sql -d postgres -c 'SHOW server_version')"
new_checksums=$(sql -d postgres -c 'SHOW data_checksums')
stop_server new
# They are on by default from PostgreSQL 18, and pg_upgrade wants both clusters alike.
[[ $new_checksums == "$checksums" ]] || as_server pg_checksums --disable --no-sync "$SCRATCH/new" >/dev/null

as_server env --chdir "$SCRATCH" pg_upgrade --no-sync --old-bindir "$old_bin" --new-bindir "$new_bin" \
  --old-datadir "$SCRATCH/old" --new-datadir "$SCRATCH/new" >"$WORK/report" 2>&1 || {
  tail "$WORK/report" >&2
  grep -rh 'ERROR:' "$SCRATCH/new/pg_upgrade_output.d" >&2
  exit 1
}
start_server new

echo "# pg_upgrade from $versions" >&2
same "$(state "$moment")" "$before" 'the logs, flags, caches, scores and hashes are the same'
is "$(verified)" ok 'the old publications verify'
is "$(vote_again)" 'duplicate flagged' 'the next votes are judged against the old ones'
sql -c 'SELECT feed_all(300)' >/dev/null
each_board 'SELECT @.publish()' >/dev/null
is "$(verified)" ok 'every board goes on, and verifies'
no_crashes
done_testing
