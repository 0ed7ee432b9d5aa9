# shellcheck shell=bash
# The example clients, connected with the submit level.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh

g++ -std=c++20 -Wall -Wextra -Werror examples/clients/vote.cpp -I"$("$PG_CONFIG" --includedir)" \
  -L"$("$PG_CONFIG" --libdir)" -Wl,-rpath,"$("$PG_CONFIG" --libdir)" -lpq -o "$WORK/vote"
with_libpq() { PGUSER=voting_endpoint "$WORK/vote" "$@"; }
with_node() { PGUSER=voting_endpoint NODE_PATH=build/node/node_modules node examples/clients/vote.js "$@"; }

address=192.0.2.77
for client in with_libpq with_node; do
  sql -f examples/clients/setup.sql -c "SELECT agents.add_subject('s' || n) FROM generate_series(1, 40) AS n" >/dev/null
  is "$($client anvil better $address Mozilla/5.0)" '200 received' "$client: a vote"
  is "$($client ANVIL -1 $address Mozilla/5.0)" '409 duplicate' "$client: the same visitor again"
  is "$($client anvil 1 $address "'); DROP TABLE agents.votes; -- é")" '200 received' "$client: a user agent stays text"
  is "$($client nobody better $address Mozilla/5.0)" '404 unknown subject' "$client: an unknown subject"
  is "$($client anvil best $address Mozilla/5.0)" '400 bad request' "$client: an unknown verdict"
  is "$($client anvil better $address:80 Mozilla/5.0)" '400 bad request' "$client: a malformed address"
  is "$(sql -c "SELECT count(*), sum(value) FROM agents.votes WHERE flag IS NULL")" '2|2' "$client: two votes count"

  sql -c "SELECT agents.vote('s' || n, 1, '$address', 'script') FROM generate_series(1, 39) AS n" >/dev/null
  is "$($client s40 better $address script) $(sql -c "SELECT flag IS NOT NULL FROM agents.votes WHERE subject = 's40'")" \
    '200 received t' "$client: a flagged vote looks like any other"
  is "$($client anvil better $address script)" '429 rejected' "$client: the 41st of a day"

  sql -c "SELECT merit.grant_access('agents', 'read', 'voting_endpoint')" >/dev/null
  is "$({ $client s1 better $address Mozilla/5.0 || echo "exit $?"; } 2>&1 | grep -c -e 'permission denied' -e 'exit 1')" 2 \
    "$client: without submit, the error is passed on"
  sql -c "SELECT merit.drop_board('agents', 'agents')" -c 'DROP ROLE voting_endpoint' >/dev/null
done
is "$(grep -c $address "$SCRATCH/main.log")" 0 'none of these errors put the address in the server'\''s log'
done_testing
