-- For a subject's page.
CREATE INDEX prices_by_subject ON prices (subject);
