-- For a subject's page, which would otherwise read the whole log to find the latest rows of a quiet subject.
CREATE INDEX votes_by_subject ON votes (subject);
CREATE INDEX releases_by_subject ON releases (subject);
