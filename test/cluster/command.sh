#!/usr/bin/env bash
# What all of the command's subcommands share.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

is "$(merit --version)" "merit $(sql -c "SELECT extversion FROM pg_extension WHERE extname = 'merit'")" \
  'the command has the version of the extension'
is "$(status merit --help) $(status merit)" '0 2' 'help is a success only when it is asked for'
is "$(merit $'no\033[2J' 2>&1)" 'merit: error: unknown command "no\x1b[2J"
merit: hint: "merit --help" lists the commands.' 'an unknown command is named, harmlessly'
is "$(merit --version >/dev/full 2>/dev/null || echo $?)" 2 'output that cannot be written is an error'

for command in $(merit --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p'); do
  is "$(merit "$command" --help | grep -A1 '^Examples:' | grep -c "merit $command")" 1 "$command has examples"
  is "$(merit "$command" --nonsense 2>&1)" "merit: error: unrecognised option '--nonsense'
merit: hint: See \"merit $command --help\"." "$command refuses an unknown option"
done

done_testing
