# shellcheck shell=bash
# Two million visitors in one transaction, with the default room for locks.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

sql -c "SELECT merit.create_board('b', 'agent_index')" -c "SELECT b.add_subject('a')" >/dev/null
sql -c "COPY (SELECT 'a', int8send(0) || int8send(n), 1, now() - n * interval '0.1 s' FROM generate_series(1, 2000000) AS n)
  TO STDOUT" >"$WORK/votes"
is "$(sql -c BEGIN -c 'COPY b.votes (subject, visitor, value, cast_at) FROM STDIN' \
  -c 'SELECT count(*) < 50 FROM pg_locks WHERE pid = pg_backend_pid()' -c COMMIT <"$WORK/votes")" t 'it holds few locks'
is "$(sql -c 'SELECT votes, backlog[1] FROM b.leaderboard, b.caches')" '2000000|2000001' 'all count, and all are folded'

(head -n 2 "$WORK/votes" | sed 's/x00/xff/' && head -n 1 "$WORK/votes") >"$WORK/repeat"
is "$(sql -c 'COPY b.votes (subject, visitor, value, cast_at) FROM STDIN' <"$WORK/repeat" 2>&1 |
  grep -c -e "visitor's second" -e 'line 3')" 2 'a duplicate stops COPY, and names its line'
is "$(sql -c 'SELECT count(*) FROM b.votes')" 2000000 'with nothing stored'
sql -c "SELECT merit.drop_board('b', 'b')" >/dev/null
done_testing
