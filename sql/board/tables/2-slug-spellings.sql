-- Format 1 kept odd spaces and invisible characters in a slug, and a slug cannot change. Each such slug leads to
-- itself, and its plain form leads to it too, unless that is another subject's.
CREATE TABLE slug_spellings (
    spelling text COLLATE "C" PRIMARY KEY,
    slug text COLLATE "C" NOT NULL
);
COMMENT ON TABLE slug_spellings IS 'Internal: the spellings that lead to slugs which are not in their plain form.';

SELECT merit.note_odd_slugs(merit.schema_of('subjects'));
