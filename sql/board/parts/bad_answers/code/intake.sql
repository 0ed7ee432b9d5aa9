SELECT merit.append_only('bad_answers', editable => '{fault, failures, failed_at}');

CREATE FUNCTION note_bad_answer(asked text, row_id bigint, fault text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT merit.require(
    fault IN ('refused', 'cut off', 'too long', 'invalid', 'no reply'), 'unknown fault %s', fault,
    'The faults are refused, cut off, too long, invalid and no reply.'
);

INSERT INTO bad_answers (asked, row_id, fault) VALUES (asked, row_id, fault)
ON CONFLICT (asked, row_id) DO UPDATE
    SET fault = excluded.fault, failures = bad_answers.failures + 1, failed_at = excluded.failed_at;
END;
COMMENT ON FUNCTION note_bad_answer IS 'Internal: adds to bad_answers.';

-- A reply may have been lost by chance, so those are asked for on two later days as well.
CREATE VIEW set_aside AS
SELECT asked, row_id, fault, failed_at
FROM bad_answers
WHERE fault <> 'no reply' OR failures >= 3 OR failed_at > statement_timestamp() - interval '24 hours';
COMMENT ON VIEW set_aside IS 'Internal: the bad_answers that are asked for again only with --retry.';

INSERT INTO access (level, privilege, object) VALUES
('curate', 'SELECT', 'bad_answers'),
('curate', 'SELECT', 'set_aside');
