-- The examples of docs/guides/boards.md, on made-up data.
SELECT merit.create_board('b', 'agent_index', '{"price_ceiling": 100}');
SELECT b.add_subject('anvil', 'Anvil');
SELECT b.set_price('anvil', 50);
SELECT b.revise_formula('{"weights": {"pricing": 0.25, "vibe": 0.45}}', 'Votes are plentiful now.');
SELECT component, arithmetic FROM b.explain('anvil');

SELECT merit.grant_access('b', 'read', 'public');
SELECT merit.revoke_access('b', 'public');

DELETE FROM b.prices;
SELECT merit.drop_board('b', 'b');
