-- The examples of docs/guides/boards.md and docs/guides/publications.md, on made-up data.
SET timezone = 'UTC';
SET datestyle = 'ISO';
SELECT merit.create_board('b', 'agent_index');
SELECT b.add_subject(slug), b.set_price(slug, price, effective_at => '2026-01-01 UTC')
FROM (VALUES ('anvil', 100), ('bramble', 50)) AS made_up (slug, price);
SELECT b.set_price('anvil', 0, effective_at => '2026-01-10 UTC');
SELECT count(b.vote_as('bramble', 'better', 'user-' || n)) FROM generate_series(1, 10) AS n;

SELECT component, arithmetic FROM b.explain('anvil');
SELECT * FROM b.history('anvil', '2026-01-01 UTC', '2026-01-15 UTC', '7 days');
SELECT subject, rank, current_rank FROM b.what_if('{"weights": {"pricing": 0.05, "vibe": 0.65}}');
SELECT subject, rank, rank_best, rank_worst FROM b.uncertainty;

SELECT length(b.publish());
SELECT item, ok FROM b.verify();
SELECT merit.drop_board('b', 'b');
