#!/usr/bin/env bash
# Bradley-Terry ratings with their intervals, against a GROUP BY and a SciPy fit; and compare, against vote.
# shellcheck source=bench/lib.sh
source bench/lib.sh
here=bench/pairwise

# Debian's own Python, which sees python3-scipy. The query runs at its best: in parallel, with room to hash.
baseline() {
  PGOPTIONS='-c work_mem=256MB -c jit=off' /usr/bin/python3 $here/baseline.py "$1" "$WORK/ratings.csv" "$2"
}

# ratings BOARD SUBJECTS VOTED WHAT TARGET
ratings() {
  local board=$1 agree
  sql -f $here/load.sql -v board="$board" -v subjects="$2" -v voted="$3" -v size="$(scaled 2000000)" >/dev/null
  race "$4, against SQL and SciPy" "$5" "latency 'SELECT * FROM $board.uncertainty'" "baseline $board $3"
  agree=$(sql -c 'CREATE TEMP TABLE theirs (id integer, rating float8, error float8)' \
    -c "\\copy theirs FROM '$WORK/ratings.csv' CSV" -c "
    SELECT count(*) FILTER (WHERE abs(score - rating) < 0.01 AND abs(std_error / error - 1) < 1e-4)
    FROM $board.leaderboard INNER JOIN theirs ON subject = 'model' || id")
  ((agree == $2)) || {
    echo "results differ: $agree of $2 ratings agree" >&2
    exit 1
  }
  memory "$4: backend memory" sql -c "TABLE $board.uncertainty"
  sql -c "SELECT merit.drop_board('$board', '$board')" >/dev/null
}

ratings results 130 false 'ratings of 130 subjects' '>=30'
ratings votes 130 true 'the same from votes, with a flood' '>=30'
ratings crowd 2000 false 'ratings of 2,000 subjects' '>=1'

sql -c "SELECT merit.create_board('arena', 'pairwise'), merit.create_board('agents', 'agent_index')" \
  -c "SELECT arena.add_subject('s' || n), agents.add_subject('s' || n) FROM generate_series(1, 130) AS n" >/dev/null

# voters CALL: 8 clients that do not wait for the disk, which would hide the cost of the call.
voters() {
  printf '%s\n' '\set a random(1, 65)' '\set b random(66, 130)' '\set ip random(0, 2000000000)' \
    "SELECT $1, host('11.0.0.0'::inet + :ip::bigint), 'Mozilla/5.0')" >"$WORK/vote.sql"
  PGOPTIONS='-c synchronous_commit=off' per_call "$WORK/vote.sql" --client 8 --jobs 2 -M prepared
}
compare() { voters "arena.compare('s' || :a, 's' || :b, 'a'"; }
vote() { voters "agents.vote('s' || :a, 'better'"; }
race 'compare, against vote' '>=0.8' compare vote
