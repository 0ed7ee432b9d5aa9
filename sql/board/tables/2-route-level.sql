ALTER TABLE access DROP CONSTRAINT IF EXISTS access_level_check;
ALTER TABLE access ADD CONSTRAINT access_level_check CHECK (level IN ('read', 'submit', 'route', 'curate', 'owner'));
