# Ids commit out of order around folds and rebuilds. Each bulk load is large enough to fold at every
# isolation level. `gaps` counts the ranges of ids that the cache still waits for.
setup {
  SET client_min_messages = warning;
  SELECT merit.create_board('b', 'agent_index');
  CREATE PROCEDURE b.load(tag text, votes integer) LANGUAGE sql AS $$
    INSERT INTO b.votes (subject, visitor, value, cast_at)
    SELECT 'a', b.visitor_hash(tag || n), 1, now() - interval '1 hour' FROM generate_series(1, votes) AS n $$;
  INSERT INTO b.subjects (slug) VALUES ('a');
}
teardown { DROP SCHEMA b CASCADE; }

session slow
step begin1 { BEGIN; DO $$ BEGIN END $$; }
step vote1 { CALL b.load('slow', 1); }
step bulk1 { CALL b.load('slow bulk', 4096); }
step savepoint1 { SAVEPOINT s; }
step undo1 { ROLLBACK TO s; }
step read1 { SELECT votes FROM b.leaderboard; }
step commit1 { COMMIT; }
step rollback1 { ROLLBACK; }
step prepare1 { PREPARE TRANSACTION 'slow'; }
step finish1 { COMMIT PREPARED 'slow'; }

session quick
step bulk2 { CALL b.load(clock_timestamp()::text, 4096); }
step rebuild2 { DO $$ BEGIN PERFORM b.rebuild(); END $$; }
step read2 { SELECT votes, (SELECT count(*) FROM b.votes) AS logged FROM b.leaderboard; }
step gaps2 { SELECT cardinality(backlog) / 2 - 1 AS gaps FROM b.caches; }

permutation begin1 vote1 bulk2 bulk2 bulk2 gaps2 read2 commit1 read2 bulk2 gaps2 read2
permutation begin1 vote1 bulk2 rollback1 read2 bulk2 read2
permutation begin1 vote1 savepoint1 bulk1 read1 undo1 read1 commit1 bulk2 read2
permutation begin1 vote1 prepare1 bulk2 finish1 read2 bulk2 read2
permutation bulk2 begin1 vote1 rebuild2 rebuild2 commit1 read2
permutation begin1 bulk1 bulk2 commit1 read2
