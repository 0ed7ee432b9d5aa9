-- Only a query may name one subject. In a stored formula, such as an export could bring to a mirror, that would drop
-- the others' evidence from the leaderboard and from verify() alike.
ALTER TABLE formulas ADD CONSTRAINT formula_has_no_only_subject_id CHECK (NOT params ? 'only_subject_id');
