#!/usr/bin/env bash
# history, what_if, uncertainty and publications, on the Agent Index.
# shellcheck source=bench/lib.sh
source bench/lib.sh
# shellcheck source=bench/agent_index/boards.sh
source bench/agent_index/boards.sh

sql -v board=wider -v subjects="$(scaled 100000)" -v votes=$((votes / 20)) -v most_releases=4 \
  -f bench/agent_index/board.sql >/dev/null
live='SELECT * FROM big.leaderboard'

until=$(sql -c 'SELECT now()')
range="timestamptz '$until' - 364 * interval '3 hours', '$until', '3 hours'"
same_rows "SELECT * FROM big.history('agent-7', $range)" \
  "SELECT at, score, rank FROM generate_series($range) AS at, big.leaderboard_at(at) WHERE subject = 'agent-7'"
sql -c "SELECT format('SELECT * FROM big.leaderboard_at(%L);', at) FROM generate_series($range) AS at" >"$WORK/calls.sql"
echo "SELECT * FROM big.history('agent-7', $range)" >"$WORK/history.sql"
race 'history, 365 points / 365 calls of leaderboard_at' '>=5' "per_call $WORK/history.sql" "per_call $WORK/calls.sql"

echo "SELECT * FROM big.what_if('{\"weights\": {\"pricing\": 0.1, \"vibe\": 0.6}}')" >"$WORK/what_if.sql"
race 'what_if / the leaderboard' '<=2.5' "per_call $WORK/what_if.sql" "latency '$live'"
race 'uncertainty / the leaderboard' '<=2.5' "latency 'TABLE big.uncertainty'" "latency '$live'"
memory 'history, what_if and uncertainty: backend memory' \
  sql -f "$WORK/history.sql" -f "$WORK/what_if.sql" -c 'TABLE wider.uncertainty'

make_board small 100 $((votes / 100))
sql -c 'SELECT big.publish(), small.publish()' >/dev/null

publish_after_votes() {
  sql -c "INSERT INTO $1.votes (subject, visitor, value)
    SELECT 'agent-1', uuid_send(gen_random_uuid()), 1 FROM generate_series(1, 10000)"
  elapsed sql -c "SELECT $1.publish()"
}
race 'publish of 10,000 new votes / on a log a hundredth as long' '<=1.5' 'publish_after_votes big' 'publish_after_votes small'

# The slowest of a few thousand votes, while publications follow each other.
cat >"$WORK/vote.sql" <<'SQL'
SELECT big.vote_as('agent-1', 1, gen_random_uuid()::text);
SQL
per_call "$WORK/vote.sql" --client 4 --rate 2000 --log --log-prefix "$WORK/votes" >/dev/null &
while kill -0 $! 2>/dev/null; do sql -c 'SELECT big.publish()' >/dev/null; done
wait $!
within 'the slowest vote beside publish' "$(awk '$3 - $7 > most { most = $3 - $7 } END { print most / 1000 }' "$WORK"/votes.*)" 50 ms

columns=$(sql -c "SELECT array_to_string(columns, ', ') FROM big.logs WHERE name = 'votes'")
copy_and_hash() { sql -c "COPY (SELECT $columns FROM big.votes ORDER BY id) TO STDOUT" | sha256sum | cut -d' ' -f1; }
hash_in_server() { sql -c "SELECT merit.log_digest('big', 'votes', '{$columns}', NULL, 1e12::bigint) ->> 'sha256'"; }
[[ $(hash_in_server) == "$(copy_and_hash)" ]]
race "verify's hashing of the votes / COPY | sha256sum" '>=1' 'elapsed hash_in_server' 'elapsed copy_and_hash'
