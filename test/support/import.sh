# shellcheck shell=bash
# For the tests of the command's import. All their data is made up.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

# import BOARD KIND TEXT [OPTION...]: imports TEXT, with printf's escapes. Prints the messages and the counts above 0.
import() {
  printf '%b' "$3" | { merit import "$1" "$2" - "${@:4}" 2>&1 || true; } | summary
}

summary() { sed -E '/^ *0  /d; s/^ +//; s/  +/ /g; s/merit: (error: )?(standard input,? )?//' | paste -sd'|'; }

# refusal BOARD KIND TEXT [OPTION...]: the first line of the error.
refusal() { import "$@" | cut -d'|' -f1; }

# rows QUERY: all its rows on one line.
rows() { sql -F, -c "$1" | paste -sd' '; }

films_board() {
  merit create "$1" custom - >/dev/null <<<'{"components": {"stars": {"weight": 1, "statistic": "mean", "range": [-5000, 5000]}}}'
}
