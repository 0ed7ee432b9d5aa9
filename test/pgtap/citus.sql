-- Citus is not here. An event trigger stands in for it, and notes its setting at each of a board's DDL commands.
BEGIN;
SELECT no_plan();

CREATE TABLE seen (setting text);
CREATE FUNCTION note_setting() RETURNS event_trigger LANGUAGE plpgsql SECURITY DEFINER AS $$
BEGIN
    INSERT INTO public.seen VALUES (current_setting('citus.enable_ddl_propagation'));
END
$$;
SELECT set_config('citus.enable_ddl_propagation', 'on', TRUE);
CREATE EVENT TRIGGER note_setting ON ddl_command_start EXECUTE FUNCTION note_setting();

SELECT merit.create_board('b', 'agent_index');
SELECT is(ARRAY(SELECT DISTINCT setting FROM seen), ARRAY['off'], 'a new board is not sent to workers');

DELETE FROM seen;
SELECT count(*) FROM merit.upgrade_board('b');
SELECT is(ARRAY(SELECT DISTINCT setting FROM seen), ARRAY['off'], 'nor is an upgraded one');

SELECT is(current_setting('citus.enable_ddl_propagation'), 'on', 'the caller keeps its own setting');

SELECT * FROM finish();
ROLLBACK;
