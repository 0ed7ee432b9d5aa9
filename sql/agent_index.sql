-- The examples of docs/methods/agent-index.md, on made-up data.
SELECT merit.create_board('agents', 'agent_index');
SELECT agents.add_subject('anvil', 'Anvil');

SELECT agents.set_price('anvil', 20, verified => TRUE, source_url => 'https://example.com/pricing');
SELECT agents.log_release('anvil', 'v1.0');
SELECT agents.vote('anvil', 'better', '203.0.113.7', 'Mozilla/5.0');
SELECT rank, subject, round(score::numeric, 2) AS score, status FROM agents.leaderboard;

SELECT agents.import_releases('anvil', '[{"tag_name": "v0.9", "published_at": "2026-01-05T10:00:00Z"}]');

SELECT agents.vote_as('anvil', 'same', 'user-17');
SELECT agents.import_vote('anvil', 'worse', 'user-17', '2026-01-05 12:00Z');

CREATE TEMP TABLE old_votes (agent, account, value, cast_at) AS VALUES ('anvil', 'user-18', 1, now());
INSERT INTO agents.votes (subject, visitor, value, cast_at)
SELECT agent, agents.visitor_hash(account), value, cast_at FROM old_votes ORDER BY cast_at;

SELECT count(*) FROM agents.vote_audit WHERE flag IS DISTINCT FROM expected_flag;
SELECT component, arithmetic FROM agents.explain('anvil');
SELECT merit.drop_board('agents', 'agents');
