#!/usr/bin/env bash
# Disk bytes for each row of every log that grows with the evidence, on the tests' made-up boards.
# shellcheck source=bench/lib.sh
source bench/lib.sh

rows=$(scaled 40000)
sql -f test/support/every_board.sql -c "SELECT feed_all($rows)" >/dev/null

# The fixture's votes are signed in. An anonymous one also has an address, and an index on that.
sql >/dev/null <<SQL
SELECT merit.create_board('anonymous', 'agent_index');
SELECT anonymous.add_subject('s' || n) FROM generate_series(1, 7) AS n;
SELECT anonymous.vote(some_subject(), 1, host('10.0.0.0'::inet + n), '') FROM generate_series(1, $rows) AS n;
SQL

sql <<'SQL'
SELECT format($$
    SELECT format('%%-66s %%10s B  (%%s in the table, %%s in indexes; %%s rows)', 'Disk for each row of %1$s',
        pg_total_relation_size(%1$L) / count(*), pg_table_size(%1$L) / count(*), pg_indexes_size(%1$L) / count(*), count(*))
    FROM %1$s HAVING count(*) >= 200$$, tgrelid::regclass)
FROM pg_trigger WHERE tgname = 'intake' ORDER BY tgrelid::regclass::text \gexec
SQL
