-- The examples of docs/methods/agent-pulse.md. The tools and posts are made up.
SELECT merit.create_board('pulse', 'agent_pulse');
SELECT pulse.add_subject('anvil', 'Anvil'), pulse.add_subject('quill-2', 'Quill 2', 'model');

SELECT pulse.ingest('{
    "source": "github", "id": "anvil/anvil#12", "author": "user1", "posted_at": "2026-05-01T10:00:00Z",
    "text": "Good patches, but each takes minutes.", "engagement": 14,
    "classifier": "clf-1", "experience": "firsthand", "confidence": 0.9, "themes": ["latency"],
    "mentions": [{"subject": "anvil", "dimensions": {"speed": -1, "code_quality": 2}}]
}');

SELECT subject, round(score::numeric, 2) AS score, status, sample_size, confidence
FROM pulse.leaderboard_at('2026-05-01 10:00Z');

SELECT component, arithmetic FROM pulse.explain('anvil', '2026-05-01 10:00Z') WHERE weight > 0;

-- Bad input
SELECT pulse.ingest('[{"source": "github", "id": "anvil/anvil#12", "classifier": "clf-2",
    "mentions": [{"subject": "anvil", "dimensions": {"speed": 5}}]}]');

-- Fetching and classifying
SELECT pulse.ingest('{
    "source": "hacker_news", "id": 101, "author": "user2", "posted_at": "2026-05-01T10:00:00Z",
    "text": "Quill 2 is not worth the price."
}');

SELECT source, post_id, text FROM pulse.unclassified;

SELECT pulse.ingest(
    '{"kind": "experience", "mentions": [{"subject": "quill-2", "dimensions": {"value": -2, "speed": null}}]}'
    || jsonb_build_object('source', 'hacker_news', 'id', '101', 'classifier', 'clf-1')
);

-- Verifying a classifier
SELECT pulse.add_reference('{"source": "github", "id": "anvil/anvil#12",
    "mentions": [{"subject": "anvil", "dimensions": {"speed": -2, "code_quality": 1}}]}');

SELECT pulse.verify_classifier('clf-1');

SELECT classifier, reports, f1, passed FROM pulse.verifications;

-- Other periods and profiles
SELECT subject, round(score::numeric, 2) AS score FROM pulse.leaderboard_for('7 days', 'quality', '2026-05-01 10:00Z');

SELECT pulse.revise_formula('{"sources": {"reddit": 0.6}}', 'Read Reddit too.');

SELECT merit.drop_board('pulse', 'pulse');
