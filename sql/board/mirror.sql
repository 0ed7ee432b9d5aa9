SELECT merit.require(count(*) > 0, 'the export has no row in %s', 'formulas'::text, 'Every board has a formula.')
FROM formulas;
SELECT count(*) FROM formulas, changed_params('{}', params);

SELECT merit.refuse_row('subjects', id, 'its slug is not one line of text')
FROM subjects WHERE slug !~ '^[^\x01-\x1f\x7f]+$';

-- This would make a correction part of every cut.
SELECT merit.refuse_row('corrections', id, 'its retraction_id is not an id')
FROM corrections WHERE (detail -> 'retraction_id')::bigint < 1;

-- The table slug_spellings is not exported.
SELECT merit.note_odd_slugs(merit.schema_of('subjects'));

SELECT merit.require_named_subjects(name::regclass, 'subject') FROM logs WHERE columns @> '{subject, subject_id}';
