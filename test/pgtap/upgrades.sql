-- upgrade_board on boards that are current, which makes their code again. test/cluster/upgrade_dump.sh has format 1.
BEGIN;
SELECT no_plan();
SET LOCAL client_min_messages = warning;

CREATE ROLE reader;
CREATE ROLE partial_reader;
CREATE ROLE partial_curator;
CREATE ROLE onlooker;
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO onlooker;
SELECT merit.create_board('b', 'agent_index');
SELECT b.add_subject('a'), b.set_price('a', 10), b.vote_as('a', 'better', 'someone');
SELECT b.publish();

SELECT merit.grant_access('b', 'read', 'reader'), merit.grant_access('b', 'read', 'partial_reader');
SELECT merit.grant_access('b', 'curate', 'partial_curator');
REVOKE EXECUTE ON FUNCTION b.what_if FROM partial_reader;
REVOKE EXECUTE ON FUNCTION b.publish FROM partial_curator;
GRANT SELECT ON b.public_votes TO onlooker WITH GRANT OPTION;

ALTER TABLE b.votes ADD COLUMN private_note text;
CREATE TABLE b.notes (id integer PRIMARY KEY);
SELECT merit.append_only('b.notes');
CREATE VIEW b.top AS SELECT subject FROM b.leaderboard_at(now());
CREATE FUNCTION b.shout() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
CREATE TRIGGER shout AFTER INSERT ON b.votes EXECUTE FUNCTION b.shout();
GRANT SELECT ON b.top TO onlooker;

CREATE VIEW state AS
SELECT concat_ws(' ', role, privilege, object, column_name, is_grantable) FROM merit.held_privileges('b')
UNION ALL SELECT access::text FROM b.access
UNION ALL SELECT logs::text FROM b.logs
UNION ALL SELECT triggers::text FROM b.triggers
UNION ALL SELECT indexes::text FROM b.indexes
UNION ALL SELECT tgname::text FROM pg_trigger WHERE tgrelid IN ('b.votes'::regclass, 'b.notes'::regclass);
CREATE TABLE before AS TABLE state;

CREATE OR REPLACE VIEW b.formula AS SELECT * FROM b.formulas WHERE FALSE;
SELECT results_eq(
    $$SELECT merit.upgrade_board('b')$$, $$VALUES ('Board b has format 2 already. Its code was made again.')$$,
    'it says what it did'
);
SELECT is((SELECT version FROM b.formula), 1, 'edited code is replaced');
SELECT bag_eq('TABLE state', 'TABLE before', 'grants and inventories stay, and take in nothing that the owner added');
SELECT results_eq('TABLE b.top', $$VALUES ('a')$$, 'a view of the owner''s works');
SELECT is(b.vote_as('a', 'worse', 'someone'), 'duplicate', 'and so does intake');

CREATE OR REPLACE FUNCTION b.prices_at(as_of timestamptz, cut jsonb, verified_only boolean)
RETURNS TABLE (subject_id integer, monthly_usd float8, verified boolean, open_weight boolean)
LANGUAGE sql STABLE AS 'SELECT 1, 0::float8, FALSE, FALSE';
SELECT b.publish();
SELECT refuses(
    $$SELECT merit.upgrade_board('b')$$, '55000', 'would not verify', 'it is undone if the last publication would fail'
);
ALTER TABLE b.subjects DISABLE TRIGGER USER;
UPDATE b.subjects SET category = 'forged';
SELECT matches(
    (SELECT string_agg(line, ' ') FROM merit.upgrade_board('b') AS line), 'did not verify before the upgrade',
    'but a board that was damaged already upgrades'
);

SELECT merit.create_board('c', 'agent_index');
SELECT c.add_subject('a'), c.set_price('a', 10);
SELECT c.publish();
CREATE FUNCTION forge() RETURNS event_trigger LANGUAGE plpgsql AS $$
BEGIN
    IF to_regclass('c.prices') > 0 AND NOT EXISTS (SELECT FROM pg_trigger WHERE tgrelid = to_regclass('c.prices')) THEN
        UPDATE c.prices SET reason = 'forged';
    END IF;
END
$$;
CREATE EVENT TRIGGER forge ON ddl_command_end EXECUTE FUNCTION forge();
SELECT refuses($$SELECT merit.upgrade_board('c')$$, '55000', 'a row of prices', 'a change to a log meanwhile is seen');
DROP EVENT TRIGGER forge;

CREATE VIEW c.retired_view AS SELECT 1 AS one;
INSERT INTO c.access (level, privilege, object) VALUES ('read', 'SELECT', 'retired_view');
CREATE VIEW mine AS SELECT one FROM c.retired_view;
SELECT refuses($$SELECT merit.upgrade_board('c')$$, '2BP01', 'retired_view', 'nothing of the user''s is left hollow');
DROP VIEW mine;
SELECT merit.upgrade_board('c');
SELECT hasnt_view('c', 'retired_view', 'code that nothing holds is dropped');

DROP FUNCTION c.subject_states, c.inputs CASCADE;
CREATE TYPE c.address AS (street text);
SELECT merit.upgrade_board('c');
SELECT is((SELECT count(*) FROM c.verify() WHERE NOT ok), 0::bigint, 'functions that were dropped come back');
SELECT has_type('c', 'address', 'and a type of the owner''s stays');

-- Unquoted, the first name would be board c's, and the second no name at all.
SELECT merit.create_board('d', 'custom'), merit.create_board('e', 'agent_index');
CREATE TABLE levels AS TABLE d.access;
ALTER SCHEMA d RENAME TO "C";
ALTER SCHEMA e RENAME TO "New Name";
SELECT lives_ok(format('SELECT merit.upgrade_board(%L)', name), 'a board that was renamed to ' || name || ' upgrades')
FROM unnest(ARRAY['C', 'New Name']) AS name;
SELECT bag_eq('TABLE "C".access', 'TABLE levels', 'and its levels list its own objects');

ALTER TYPE c.merit_format ADD VALUE '3';
SELECT is(format_version, 3, 'a later format is listed') FROM merit.boards WHERE name = 'c';
SELECT refuses(statement, '42809', 'newer than this merit')
FROM unnest(ARRAY[
    'TABLE c.leaderboard', 'SELECT c.publish()', 'SELECT c.verify()', 'SELECT c.rebuild()',
    $$SELECT c.add_subject('b')$$,
    $$SELECT c.vote_as('a', 1, 'x')$$, $$SELECT c.revise_formula('{}', 'x')$$, $$SELECT merit.upgrade_board('c')$$,
    $$SELECT merit.repair_board('c')$$, $$SELECT merit.grant_access('c', 'read', 'reader')$$
]) AS statement;
SELECT refuses($$SELECT merit.upgrade_board('nowhere')$$, '3F000', 'unknown board');

SELECT finish();
ROLLBACK;
