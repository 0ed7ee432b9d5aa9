#!/usr/bin/env bash
# Runs the manual's examples, sql/*.sql, on the server that the PG* variables name. merit must be installed there.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

mapfile -t names < <(basename -s .sql sql/*.sql)
mkdir -p "$BUILD_DIR/regress"
"$(dirname "$("$PG_CONFIG" --pgxs)")/../test/regress/pg_regress" --bindir="$("$PG_CONFIG" --bindir)" \
  --inputdir=. --outputdir="$BUILD_DIR/regress" --dbname=contrib_regression --encoding=UTF8 --load-extension=merit \
  "${names[@]}" || {
  cat "$BUILD_DIR/regress/regression.diffs"
  exit 1
}
