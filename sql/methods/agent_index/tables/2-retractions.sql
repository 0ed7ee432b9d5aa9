ALTER TABLE votes ADD COLUMN live boolean, ADD COLUMN last_correction_id bigint;
COMMENT ON COLUMN votes.live IS 'Whether it came in as it happened. NULL in format 1, where equal times say so.';
COMMENT ON COLUMN votes.last_correction_id IS 'Corrections with a higher id came after the vote was judged.';

SELECT merit.adopt_retractions(merit.schema_of('subjects'), 'releases', 'release_id');
