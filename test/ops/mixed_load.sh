# shellcheck shell=bash
# 32 clients vote, feed and read every board for LOAD_SECONDS, while a keeper publishes and rebuilds.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh

clients=32
seconds=${LOAD_SECONDS:-40}
rate=${LOAD_RATE:-150}

export PGPORT=5441
own_cluster loaded "$PGPORT"
make_boards
sql <<'SQL'
CREATE UNLOGGED TABLE memory (pid integer, round integer, contexts_kb bigint, private_kb bigint);
CREATE PROCEDURE note_memory(round integer) LANGUAGE sql AS $$
INSERT INTO memory
SELECT pg_backend_pid(), round, sum(total_bytes) / 1024,
    substring(pg_read_file('/proc/self/status') FROM 'RssAnon:\s*(\d+)')::bigint
FROM pg_backend_memory_contexts
$$;
SQL

# Each client goes round the same steps, so that after a few rounds it has planned all that it ever will.
steps=('CALL note_memory(:round)')
for method in $(sql -c 'SELECT method FROM fixtures'); do
  steps+=(
    "SELECT of_agent_index.vote(some_subject(), 1, '203.0.113.' || :address, new_name())"
    "SELECT feed_$method(1, now())"
    "SELECT of_agent_index.vote_as(some_subject(), -1, 'user ' || :user)"
    "TABLE of_$method.leaderboard"
  )
done
{
  printf '%s\n' "\\set round :done / ${#steps[@]}" '\set address random_zipfian(1, 250, 1.2)' '\set user random(1, 3000)'
  for step in "${!steps[@]}"; do
    printf '%s\n' "\\if (:done + :client_id) % ${#steps[@]} = $step" "${steps[step]};" '\endif'
  done
  echo '\set done :done + 1'
} >"$WORK/round.sql"

# A count, not a time, so that a slow machine does as many rounds.
rounds=$((seconds * rate / clients / ${#steps[@]} + 1))
began=$SECONDS
pgbench --no-vacuum --client $clients --rate "$rate" --transactions $((rounds * ${#steps[@]})) --define done=0 \
  --file "$WORK/round.sql" >"$WORK/report" 2>&1 &
load=$!
for ((tick = 1; tick > 0; tick++)); do
  kill -0 $load 2>/dev/null || break
  sleep 1
  ((tick % (seconds / 8 + 1) > 0)) || each_board 'SELECT @.publish()' >/dev/null
  ((tick % (seconds / 3 + 1) > 0)) || each_board 'SELECT @.rebuild()' >/dev/null
done
wait $load && status=0 || status=$?

transactions=$((clients * rounds * ${#steps[@]}))
is "$status$(grep -i error "$WORK/report")" 0 'no client fails'
is "$(grep -c "processed: $transactions/$transactions" "$WORK/report")" 1 \
  "$transactions transactions commit, in $((SECONDS - began)) seconds"
is "$(verified)" ok 'every board verifies'
is "$(sql -c 'SELECT count(flag) > 0, count(*) FILTER (WHERE flag IS DISTINCT FROM expected_flag)
  FROM of_agent_index.vote_audit')" 't|0' 'some votes are flagged, and all rightly'

# A plan is kept for good at its sixth use, which ends the warm-up.
warm=$((rounds / 4 > 6 ? rounds / 4 : 6))
for kind in contexts private; do
  IFS='|' read -r backends early late < <(sql -c "SELECT count(*), round(avg(early)), round(avg(late)) FROM (
    SELECT min(${kind}_kb) FILTER (WHERE round = $warm) AS early, min(${kind}_kb) FILTER (WHERE round = $rounds - 1) AS late
    FROM memory GROUP BY pid) AS backends")
  is "$backends $((rounds - 1 > warm && late * 100 <= early * 110))" "$clients 1" \
    "a backend's memory ($kind) stays within 10%: $early kB in round $warm, $late kB in round $((rounds - 1))"
done
no_crashes
done_testing
