#!/usr/bin/env bash
# "merit import" against COPY into the same kind of board. COPY gets its rows sorted and its accounts hashed beforehand.
# shellcheck source=bench/lib.sh
source bench/lib.sh

# fresh BOARD METHOD [FORMULA]
fresh() {
  sql -c "SELECT merit.drop_board(name, name) FROM merit.boards WHERE name = '$1'" \
    -c "SELECT merit.create_board('$1', '$2', '${3:-"{}"}')" \
    -c "SELECT $1.add_subject('agent-' || n) FROM generate_series(1, 100) AS n" >/dev/null
}

# A visitor casts ten votes in a row, and every tenth visitor does so in a burst. The file is shuffled.
sql -c "CREATE UNLOGGED TABLE cast_votes AS
  SELECT 'agent-' || 1 + n % 100 AS subject, n % 3 - 1 AS value, 'user' || n / 10 || '@example.org' AS account,
    date_trunc('day', now()) - interval '55 days' + n / 10 * interval '43 s'
      + n % 10 * CASE WHEN n / 10 % 10 = 0 THEN interval '2 s' ELSE interval '20 s' END AS cast_at
  FROM generate_series(0, $(scaled 1000000) - 1) AS n"
sql -c "COPY (SELECT subject, (ARRAY['worse', 'same', 'better'])[value + 2] AS verdict, account, cast_at
  FROM cast_votes ORDER BY hashtext(account || subject)) TO STDOUT (FORMAT csv, HEADER)" >"$WORK/votes.csv"
sql -c "COPY (SELECT subject, substr(sha256(account::bytea), 1, 16), value, cast_at FROM cast_votes ORDER BY cast_at)
  TO STDOUT (FORMAT csv)" >"$WORK/hashed.csv"

import_votes() {
  fresh imported agent_index
  elapsed /usr/bin/time -f %M -a -o "$WORK/kilobytes" merit import imported votes "$WORK/votes.csv"
}
copy_votes() {
  fresh copied agent_index
  elapsed sql -c 'COPY copied.votes (subject, visitor, value, cast_at) FROM STDIN (FORMAT csv)' <"$WORK/hashed.csv"
}
race "import of $(scaled 1000000) votes / COPY" '<=1.5' import_votes copy_votes
same_rows 'SELECT subject, value, cast_at, flag FROM imported.votes' 'SELECT subject, value, cast_at, flag FROM copied.votes'

within 'merit import: its memory' $(($(sort -n "$WORK/kilobytes" | tail -n 1) / 1024)) 100 MB
