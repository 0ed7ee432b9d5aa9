# shellcheck shell=bash
# For the tests of "merit classify" and "merit label". Source tap.sh first.
# shellcheck source=test/support/model.sh
source test/support/model.sh

# new_board NAME [FORMULA]: with Anvil and Quill 2. It becomes $board.
new_board() {
  board=$1
  sql -c "SELECT merit.create_board('$1', 'agent_pulse', '${2:-"{}"}')" \
    -c "SELECT $1.add_subject('anvil', 'Anvil'), $1.add_subject('quill-2', 'Quill 2', 'model')" >/dev/null
}

# post TEXT...: logs a made-up post for each. Their ids count on from 1, and the first of a call is the newest.
post() {
  sql -v texts="$(jq -cn '$ARGS.positional' --args "$@")" >/dev/null <<SQL
SELECT $board.ingest(jsonb_agg(jsonb_build_object(
  'source', 'github', 'id', last + n, 'author', 'user' || last + n, 'posted_at', now() - n * interval '1 ms',
  'url', 'https://example.org/' || last + n, 'text', text) ORDER BY n))
FROM jsonb_array_elements_text(:'texts') WITH ORDINALITY AS given (text, n), (SELECT count(*) FROM $board.reports) AS logged (last)
SQL
}

# ask QUERY: its rows on one line. @ stands for the board.
ask() { sql -c "${1//@/$board}" | paste -sd ' '; }

# classify [OPTION...]
# shellcheck disable=SC2120
classify() { summarised classify "$board" "$@"; }

# said PATTERN: the parts of the last run's messages that match.
said() { grep -Eo -- "$1" "$WORK/messages" | paste -sd ' ' || true; }
