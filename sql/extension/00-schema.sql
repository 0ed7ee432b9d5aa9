-- Made here, not by the control file, so that a schema of this name that
-- someone else owns stops the install instead of receiving it.
CREATE SCHEMA merit;
GRANT USAGE ON SCHEMA merit TO PUBLIC;
COMMENT ON SCHEMA merit IS 'Public rankings that anyone can recompute.';
