#!/usr/bin/env bash
# AgentPulse against the same rules in plain SQL and PL/pgSQL.
# shellcheck source=bench/lib.sh
source bench/lib.sh

batches=$(scaled 300)
reports=$((batches * 1000))
now="timestamptz '2026-06-01 00:00Z'"

sql -f bench/agent_pulse/plain.sql -f bench/agent_pulse/reports.sql -f - >/dev/null <<SQL
CALL make_board('pulse');
CALL make_board('tenfold');
INSERT INTO plain.subjects (slug) SELECT slug FROM pulse.subjects;
INSERT INTO plain.verified VALUES ('made-up-1');
SELECT setseed(0.3);
CREATE UNLOGGED TABLE batches (n integer PRIMARY KEY, batch jsonb);
ALTER TABLE batches ALTER COLUMN batch SET STORAGE EXTERNAL;
INSERT INTO batches SELECT n, made_up_batch(n * 1000, 1000, $reports, $now, 30) FROM generate_series(1, $batches) AS n;
SQL

# load FUNCTION: ingests the next share of the batches, a transaction for each.
load() {
  local done_file=$WORK/$1.done from=0 share=$((batches / ROUNDS))
  [[ ! -f $done_file ]] || from=$(<"$done_file")
  echo $((from + share)) >"$done_file"
  seq -f "SELECT $1(batch) FROM batches WHERE n = %g;" $((from + 1)) $((from + share)) >"$WORK/load.sql"
  elapsed sql -f "$WORK/load.sql" | awk -v share="$share" '{ print $1 / share }'
}

# fill BOARD FIRST_BATCH LAST_BATCH UNTIL: untimed, so two connections share the work.
fill() {
  seq -f "SELECT $1.ingest(made_up_batch(%g * 1000, 1000, ($3 - $2 + 1) * 1000, $4, 30))" "$2" "$3" |
    xargs -d '\n' -n 50 -P 2 bash -c 'printf "%s;\n" "$@" | psql -Xq -v ON_ERROR_STOP=1' fill >/dev/null
}

# read_time QUERY: the mean of two runs, after one that warms the connection.
read_time() {
  LC_ALL=C sql -c '\timing' -c "$1" -c "$1" -c "$1" | awk '/^Time:/ && runs++ { sum += $2 } END { print sum / 2 }'
}

# The baseline gets to sort in memory, and is not slowed by compiling.
plain_time() { PGOPTIONS='-c work_mem=512MB -c jit=off' read_time "$1"; }

FEWEST_ROUNDS=$ROUNDS race "ingest, a batch of 1,000, against set-based PL/pgSQL" '>=2' 'load pulse.ingest' 'load plain.ingest'
sql -c 'VACUUM ANALYZE plain.subjects, plain.verified, plain.reports, plain.classifications, plain.mentions'

columns='rank, subject, round(score::numeric, 6), sample_size, round(effective_size::numeric, 4),
  round(independent::numeric, 4), sources, confidence, round(std_error::numeric, 6)'
month="SELECT $columns FROM pulse.leaderboard_at($now)"
plain_month="SELECT $columns FROM plain.leaderboard($now - interval '30 days', $now, 14 * 86400, '{1,1,1,1,1,1}')"
same_rows "$month" "$plain_month"
race "leaderboard, $reports reports, just loaded, against plain SQL" '>=10' \
  "read_time \"\$month\"" "plain_time \"\$plain_month\""

week="SELECT $columns FROM pulse.leaderboard_for('7 days', 'quality', $now)"
plain_week="SELECT $columns FROM plain.leaderboard($now - interval '7 days', $now, 3.5 * 86400, '{3,2,1,1,1,1}')"
same_rows "$week" "$plain_week"
race "leaderboard_for, 7 days of those, against plain SQL" '>=2' "read_time \"\$week\"" "plain_time \"\$plain_week\""

fill tenfold 1 $((10 * batches)) "$now"
large="SELECT $columns FROM tenfold.leaderboard_at($now)"
race "leaderboard, ten times the reports" '<=12' "read_time \"\$large\"" "read_time \"\$month\""

# The manual's bound. Four reports have five mentions, and the connection's own memory counts too.
read -r megabytes _ < <(memory '' sql -c "$large")
within 'memory for each mention, at ten times the reports' $((megabytes * 1024 * 1024 / (reports * 10 * 5 / 4))) 200 B

fill pulse $((batches + 1)) $((2 * batches)) "$now - interval '30 days'"
trends="SELECT * FROM pulse.trends_for('30 days', as_of => $now)"
race "trends, $reports reports in each period, against the leaderboard" '<=2.2' \
  "read_time \"\$trends\"" "read_time \"\$month\""
memory "trends, $reports reports in each period" sql -c "$trends"
