#!/usr/bin/env bash
# The example of docs/guides/importing.md, as it is written there.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

block() { awk -v fence="\`\`\`$1" '/^```/ { inside = $0 == fence; next } inside' docs/guides/importing.md; }

output=$(block sh | (cd "$WORK" && bash -e))
is "$(sed -n 2,6p <<<"$output")" "$(block text)" 'the import prints what the page says'
is "$(awk 'NR > 7 { print $1, $2, $4 }' <<<"$output" | paste -sd' ')" '1 alpha 90.000 2 beta 70.000' 'the means, out of 100'
done_testing
