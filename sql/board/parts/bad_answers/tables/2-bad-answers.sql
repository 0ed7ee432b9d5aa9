-- It holds no text or hash of what was asked or answered, so an erasure has nothing to do here.
CREATE TABLE bad_answers (
    asked text COLLATE "C" NOT NULL,
    row_id bigint NOT NULL,
    fault text NOT NULL,
    failures integer NOT NULL DEFAULT 1,
    failed_at timestamptz NOT NULL DEFAULT statement_timestamp(),
    PRIMARY KEY (asked, row_id)
);
COMMENT ON TABLE bad_answers IS
'What a model failed to answer, so that it is not paid for again. It is no log, and so is never sealed or exported.';
COMMENT ON COLUMN bad_answers.asked IS 'The name of the classifier or judge.';
COMMENT ON COLUMN bad_answers.row_id IS 'The id of the report, or of the first benchmark run with the response.';
