# shellcheck shell=bash
# Batches and rebuilds that overlap, on every board and at every isolation level.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh

make_boards
sql <<'SQL'
CREATE OR REPLACE FUNCTION some_subject() RETURNS text LANGUAGE sql
RETURN current_setting('test.subject');

-- The batches share subjects, and nothing else: an agent's vote rightly waits for that agent's uncommitted usage.
SELECT replace(pg_get_functiondef('feed_agent_pick'::regproc), $$'agent'$$, 'pg_backend_pid()::text') \gexec

-- Returns once the other batch has done its first half too, or is waiting for this one.
CREATE SEQUENCE halves;
CREATE PROCEDURE meet() LANGUAGE plpgsql AS $$
BEGIN
    IF nextval('halves') % 2 = 1 THEN
        WHILE (SELECT last_value % 2 = 1 FROM halves)
            AND NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY (pg_blocking_pids(pid)))
        LOOP
            PERFORM pg_sleep(0.02);
        END LOOP;
    END IF;
END
$$;
SQL

# batch METHOD FIRST_SUBJECT SECOND_SUBJECT
batch() {
  sql -o /dev/null -c BEGIN -c "SET test.subject = $2" -c "SELECT feed_$1(300, now())" -c 'CALL meet()' \
    -c "SET test.subject = $3" -c "SELECT feed_$1(300, now())" -c COMMIT 2>&1 || true
}

for method in $(sql -c 'SELECT method FROM fixtures'); do
  is "$(batch "$method" s1 s2 & batch "$method" s2 s1 && wait)" '' "$method: batches meet two subjects in opposite order"
done
is "$(verified)" ok 'and every board verifies'

# The writer's ids are lower than some that the rebuild folds, and it commits afterwards.
for level in 'READ COMMITTED' 'REPEATABLE READ' SERIALIZABLE; do
  sql -c 'SET test.subject = s3' -c "BEGIN ISOLATION LEVEL $level" \
    -c "SELECT feed_all(1)" -c "PREPARE TRANSACTION 'late'" >/dev/null
  each_board 'SELECT @.rebuild()' -c "SET default_transaction_isolation = '$level'" >/dev/null
  sql -c "COMMIT PREPARED 'late'"
  is "$(verified)" ok "$level: a rebuild loses no row of an open writer"
done

# Enough rows that the caches fold. Boards without one are left out, since their writers may take turns.
cached=$(sql -c "SELECT method FROM on_each_board('SELECT count(*) FROM @.caches') INNER JOIN fixtures USING (board)
  WHERE answer <> '0'")
feed_cached() {
  for method in $cached; do sql -c 'SET test.subject = s4' -c "SELECT feed_$method(300, now())" >/dev/null; done
}

for ending in COMMIT ROLLBACK; do
  sql -c 'SET test.subject = s3' -c BEGIN -c 'SELECT feed_all(10)' -c 'SAVEPOINT undone' -c 'SELECT feed_all(10)' \
    -c 'ROLLBACK TO undone' -c "PREPARE TRANSACTION 'late'" >/dev/null
  feed_cached
  feed_cached
  is "$(each_board "SELECT max(value) > 0 FROM @.monitor WHERE metric = 'open_gaps' HAVING count(*) > 0" | xargs)" true \
    'caches fold past an open writer'
  sql -c "$ending PREPARED 'late'"
  is "$(verified)" ok "every board verifies after that writer's $ending"
  feed_cached
  is "$(verified)" ok 'and after the next fold'
done
done_testing
