#!/usr/bin/env bash
# Facts about the project's own files that no run of the tests would show to be wrong.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

workflow=.github/workflows/test.yml
is "$(grep -c '^ *options: --init$' $workflow)" "$(grep -c '^ *container:' $workflow)" "each of the workflow's containers has an init"

# The first major version of each action that runs on Node 24.
declare -A first=([actions/checkout]=5 [mamba-org/setup-micromamba]=3)
while IFS=@ read -r action version; do
  is "$((${version#v} >= ${first[$action]:-999}))" 1 "$action@$version runs on Node 24"
done < <(grep -Po 'uses: \K\S+' $workflow)

# prose PAGE: its lines outside blocks of code.
prose() { awk '/^ *```/ { inside = !inside; next } !inside' "$1"; }

# anchors PAGE: those of its headings, as GitHub spells them.
anchors() { prose "$1" | sed -nE '/^#+ /{ s/^#+ //; s/\]\([^)]*\)//g; s/[^[:alnum:] _-]//g; s/ /-/g; s/.*/\L&/p }'; }

# broken_links PAGE...: prints each relative link whose file or heading is missing.
broken_links() {
  local page link file
  for page; do
    # shellcheck disable=SC2016  # The backticks are Markdown's.
    for link in $(prose "$page" | sed 's/`[^`]*`//g' | grep -Po '\]\(\K[^):]+(?=\))'); do
      file=$(dirname "$page")/${link%%#*}
      [[ $link != '#'* ]] || file=$page
      [[ -e $file ]] && { [[ $link != *'#'* ]] || grep -qxF -- "${link#*#}" <(anchors "$file"); } || echo "$page: $link"
    done
  done
}

printf '%s\n' "## A page's \`own_name\`" '[a](#a-pages-own_name) [b](page.md#gone) [c](gone.md) [d](https://example.org)' >"$WORK/page.md"
is "$(broken_links "$WORK/page.md" | sed 's/.*: //' | paste -sd' ')" 'page.md#gone gone.md' 'a missing heading or file is found'
mapfile -t pages < <(find README.md CHANGELOG.md docs -name '*.md')
silent "the manual's links resolve" broken_links "${pages[@]}"

done_testing
