#!/usr/bin/env bash
# AgentPulse against the same rules in plain SQL and PL/pgSQL.
# shellcheck source=bench/lib.sh
source bench/lib.sh

batches=$(scaled 300)
reports=$((batches * 1000))
[[ -z ${QUICK:-} ]] || ROUNDS=1
now="timestamptz '2026-06-01 00:00Z'"

sql -f bench/agent_pulse/plain.sql -f bench/agent_pulse/reports.sql -f bench/agent_pulse/copies.sql -f - \
  >/dev/null <<SQL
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

# read_time QUERY [RUNS]: the mean of some runs, after one that warms the connection.
read_time() {
  local run runs=()
  for ((run = 0; run <= ${2:-1}; run++)); do runs+=(-c "$1"); done
  LC_ALL=C sql -c '\timing' "${runs[@]}" | awk '/^Time:/ && runs++ { sum += $2 } END { print sum / (runs - 1) }'
}

# The baseline gets to sort in memory, and is not slowed by compiling.
plain_time() { PGOPTIONS='-c work_mem=512MB -c jit=off' read_time "$1"; }

FEWEST_ROUNDS=$ROUNDS race "ingest, a batch of 1,000, against set-based PL/pgSQL" '>=2' \
  'load pulse.ingest' 'load plain.ingest'
sql -c 'VACUUM ANALYZE plain.subjects, plain.verified, plain.reports, plain.classifications, plain.mentions'

columns='rank, subject, round(score::numeric, 6), sample_size, round(effective_size::numeric, 4),
  round(independent::numeric, 4), sources, confidence, round(std_error::numeric, 6)'
month="SELECT $columns FROM pulse.leaderboard_at($now)"
plain_month="SELECT $columns FROM plain.leaderboard($now - interval '30 days', $now, 14 * 86400, '{1,1,1,1,1,1}')"
same_rows "$month" "$plain_month"
race "leaderboard, $reports reports, just loaded, against plain SQL" '>=25' \
  "read_time \"\$month\" 10" "plain_time \"\$plain_month\""

week="SELECT $columns FROM pulse.leaderboard_for('7 days', 'quality', $now)"
plain_week="SELECT $columns FROM plain.leaderboard($now - interval '7 days', $now, 3.5 * 86400, '{3,2,1,1,1,1}')"
same_rows "$week" "$plain_week"
race "leaderboard_for, 7 days of those, against plain SQL" '>=2' \
  "read_time \"\$week\" 10" "plain_time \"\$plain_week\""

# one_subject WHAT QUERY CONDITION
one_subject() {
  # shellcheck disable=SC2034 # race reads it.
  local whole="SELECT count(*) FROM ($2) AS every"
  same_rows "SELECT * FROM ($2) AS every WHERE $3" "WITH every AS MATERIALIZED ($2) SELECT * FROM every WHERE $3"
  race "$1 of one subject, against the whole period" '>=5' "read_time \"\$whole WHERE $3\" 5" "read_time \"\$whole\""
}
site_query() { sed "/^--/d; s/board\./pulse./g; s/\$1/$now/; s/;$//" "src/methods/agent_pulse/cli/site/$1.sql"; }

# s19 has a hundredth of the reports.
one_subject evidence "SELECT * FROM pulse.evidence_for('30 days', $now)" "subject = 's19'"
one_subject themes "SELECT * FROM pulse.themes_for('30 days', $now)" "subject = 's19'"
one_subject "the site's posts" "$(site_query evidence/05-posts)" "subject = ANY ('{s19}')"
one_subject "the site's themes" "$(site_query subject/10-themes)" "subject = ANY ('{s19}')"

sql -c "CALL copy_classifications('tenfold', 10, '0')"
large="SELECT $columns FROM tenfold.leaderboard_at($now)"
race "leaderboard, ten times the reports" '<=12' "read_time \"\$large\"" "read_time \"\$month\" 10"

# The manual's bound. Four reports have five mentions, and the connection's own memory counts too.
read -r megabytes _ < <(memory '' sql -c "$large")
within 'memory for each mention, at ten times the reports' $((megabytes * 1024 * 1024 / (reports * 10 * 5 / 4))) 200 B

sql -c "CALL copy_classifications('pulse', 1, '30 days')"
trends="SELECT * FROM pulse.trends_for('30 days', as_of => $now)"
race "trends, $reports reports in each period, against the leaderboard" '<=2.2' \
  "read_time \"\$trends\" 5" "read_time \"\$month\" 10"
memory "trends, $reports reports in each period" sql -c "$trends"
