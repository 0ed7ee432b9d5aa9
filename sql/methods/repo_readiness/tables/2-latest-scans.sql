-- With all that a leaderboard shows, so that it need not visit the table.
DROP INDEX IF EXISTS scans_latest;
CREATE INDEX scans_latest ON scans (subject_id, scanned_at DESC, id DESC) INCLUDE (
    agents_md, readme, tests, ci, linter, deps_manifest, dev_env, type_config, license, contributing, pre_commit, size,
    revision
);
