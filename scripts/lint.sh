#!/usr/bin/env bash
# Usage: lint.sh [cpp_format | shell | sql_style | plpgsql | reference | compiler | tidy]... | format
export MERIT_STRICT=1
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
source scripts/cluster.sh

files() { find .ci bench examples packaging scripts sql src test -type f \( "$@" \) | sort; }
mapfile -t cpp_files < <(files -name '*.cpp' -o -name '*.hpp')

lint_format() { clang-format -i "${cpp_files[@]}"; }

lint_cpp_format() { clang-format --dry-run --Werror "${cpp_files[@]}"; }

lint_shell() { files -name '*.sh' -o -path .ci/run | xargs shellcheck --external-sources; }

# sqlfluff sees a copy, line for line, in which what it cannot parse is spelled another way.
lint_sql_style() {
  local copy=$BUILD_DIR/sqlfluff file
  rm -rf "$copy"
  for file in $(files -name '*.sql'); do
    mkdir -p "$copy/$(dirname "$file")"
    sed -E -f scripts/for_sqlfluff.sed "$file" >"$copy/$file"
  done
  cp .sqlfluff "$copy"
  (cd "$copy" && sqlfluff lint --processes "$(nproc)" --disable-progress-bar .)
}

lint_compiler() { scripts/build.sh -DMERIT_UNIT_TESTS=ON; }

lint_tidy() {
  files -name '*.cpp' | xargs -n 1 -P "$(nproc)" clang-tidy --quiet -p "$BUILD_DIR" 2> >(grep -v 'warnings\? generated' >&2)
}

lint_plpgsql() (
  scripts/build.sh
  start_scratch 'fsync = off'
  findings=$(sql -c 'CREATE EXTENSION merit' -c 'CREATE EXTENSION plpgsql_check' -f scripts/check_plpgsql.sql)
  [[ -z $findings ]] || fail "plpgsql_check found:"$'\n'"$findings"
)

lint_reference() {
  scripts/reference.sh | diff docs/reference/sql.md - || fail 'docs/reference/sql.md is stale. Run: make reference'
}

(($# > 0)) || set -- cpp_format shell sql_style plpgsql reference compiler tidy
for check in "$@"; do
  heading "$check"
  "lint_$check"
done
