-- The board and the role that the clients expect. The subject is made up.
SELECT merit.create_board('agents', 'agent_index');
SELECT agents.add_subject('anvil', 'Anvil');

CREATE ROLE voting_endpoint LOGIN;
SELECT merit.grant_access('agents', 'submit', 'voting_endpoint');
