CREATE TYPE merit_format AS ENUM ('1');

-- Who may do what. A method lists its exceptions here, and 98-access.sql fills in the rest.
CREATE TABLE access (
    level text NOT NULL CHECK (level IN ('read', 'submit', 'curate', 'owner')),
    privilege text NOT NULL CHECK (privilege IN ('SELECT', 'INSERT', 'EXECUTE')),
    object text NOT NULL,
    column_name text NOT NULL DEFAULT '',
    PRIMARY KEY (privilege, object, column_name)
);
COMMENT ON TABLE access IS 'The lowest access level that has each privilege.';
