# shellcheck shell=bash
# Every read on a hot standby while the primary folds, and then a failover.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh

export PGPORT=5444
standby=5445
own_cluster primary "$PGPORT" 'fsync = off'
make_boards
vote_in_haste

own_clusters+=(standby)
as_server pg_basebackup --pgdata "$SCRATCH/standby" --write-recovery-conf --checkpoint fast --no-sync
printf '%s\n' "port = $standby" 'hot_standby_feedback = on' >>"$SCRATCH/standby/postgresql.conf"
start_server standby
catch_up() { eventually holds "pg_last_wal_replay_lsn() >= '$(sql -c 'SELECT pg_current_wal_lsn()')'" -p $standby; }

read_all() { sql "$@" -c 'SELECT count(digest) FROM every_read(now())'; }
reads=$(sql -c 'SELECT count(*) FROM reads(now())')
is "$(read_all -c 'BEGIN READ ONLY')" "$reads" "all $reads reads work in a READ ONLY transaction"

echo 'SELECT feed_all(60)' >"$WORK/feed.sql"
echo "SELECT * FROM on_each_board('SELECT @.rebuild()')" >"$WORK/rebuild.sql"
PGAPPNAME=writer pgbench --no-vacuum --time 600 --rate 3 --file "$WORK/feed.sql@9" --file "$WORK/rebuild.sql@1" &>/dev/null &
writer=$!
for round in 1 2 3; do
  folds=$(sql -p $standby -c 'SELECT folds FROM of_agent_index.caches')
  eventually holds "folds > $folds FROM of_agent_index.caches" -p $standby
  is "$(read_all -p $standby)" "$reads" "round $round: and on the standby, while the primary folds"
  is "$(verified -p $standby)" ok "round $round: where every board verifies"
done
kill $writer
eventually holds "count(*) = 0 FROM pg_stat_activity WHERE application_name = 'writer'"

each_board "SELECT @.revise_formula(\$1, 'A test.')" >/dev/null
each_board 'SELECT @.publish()' >/dev/null
catch_up
moment=$(sql -c 'SELECT now()')
same "$(state "$moment" -p $standby)" "$(state "$moment")" 'caught up, the standby gives what the primary gives'
is "$(sql -p $standby -v VERBOSITY=sqlstate -c "SELECT of_agent_index.vote_as('s1', 1, 'x')" 2>&1)" 'ERROR:  25006' \
  'it refuses a vote as read-only'

# A transaction that the failover cuts short leaves a gap among the ids.
PGAPPNAME=unfinished sql -c BEGIN -c "SELECT of_agent_index.vote_as('s1', 1, 'x')" -c 'SELECT pg_sleep(600)' &>/dev/null &
eventually holds "count(*) = 1 FROM pg_stat_activity WHERE application_name = 'unfinished' AND wait_event = 'PgSleep'"
sql -c 'SELECT feed_all(300)' >/dev/null
catch_up
stop_server primary immediate
PGPORT=$standby
as_server pg_ctl promote -s -w -t 300 -D "$SCRATCH/standby"
is "$(vote_again)" 'duplicate flagged' 'promoted, it judges votes against the old ones'
is "$(sql -c "SELECT of_agent_index.vote_as('s1', 1, 'x')")" counted 'and takes the one that never committed'
sql -c 'SELECT feed_all(300)' >/dev/null
each_board 'SELECT @.publish()' >/dev/null
is "$(verified)" ok 'every board goes on with no repair, and verifies'
no_crashes
done_testing
