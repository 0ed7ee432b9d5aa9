# shellcheck shell=bash
# However a vote fails, its address reaches neither the error nor the server's log.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

sql -c "SELECT merit.create_board('b', 'agent_index')" -c "SELECT b.add_subject('a')" >/dev/null
address=192.0.2.99

fails_quietly() {
  local output
  output=$(sql -c "$2" 2>&1) || true
  is "$(grep -c ERROR <<<"$output") $(grep -c $address <<<"$output")" '1 0' "$1"
}

fails_quietly 'an unknown subject' "SELECT b.vote('nobody at all', 1, '$address', '')"
fails_quietly 'an unknown verdict' "SELECT b.vote('a', 'best', '$address', '')"
fails_quietly 'a malformed address' "SELECT b.vote('a', 1, '$address:8080', '')"
fails_quietly 'swapped arguments' "SELECT b.vote('a', '$address', 'better', '')"
fails_quietly 'an address as the subject' "SELECT b.vote_as('$address', 1, 'x')"
fails_quietly 'a read-only transaction' "BEGIN READ ONLY; SELECT b.vote('a', 1, '$address', '')"

sql -c BEGIN -c "SELECT b.vote('a', 1, '$address', '')" -c "PREPARE TRANSACTION 'open vote'" >/dev/null
fails_quietly 'a timeout' "SET lock_timeout = 10; SELECT b.vote('a', 1, '$address', '')"
sql -c "COMMIT PREPARED 'open vote'"

is "$(grep -c 'unknown subject "nobody at all"' "$SCRATCH/main.log")" 1 'the errors are logged'
is "$(grep -c $address "$SCRATCH/main.log")" 0 'the address is not'
is "$(pg_dump | grep -c -i -e $address -e c0000263)" 0 'and no table holds it'
done_testing
