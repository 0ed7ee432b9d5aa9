#!/usr/bin/env bash
# merit scan against git's own listing of a tree, and the leaderboard against plain SQL.
# shellcheck source=bench/lib.sh
source bench/lib.sh

export HOME=$WORK XDG_CONFIG_HOME=$WORK GIT_CONFIG_NOSYSTEM=1

# make_tree FOLDER FILES: sources, twenty to a folder, with an ignored object file in each folder.
make_tree() (
  git init -q "$1"
  cd "$1"
  printf '%s\n' '*.o' '*.'{a,so,log,tmp,swp,pyc,class} /build/ node_modules/ '**/generated/*.h' '!keep.log' >.gitignore
  awk -v files="$2" 'BEGIN {
    for (n = 0; n < files; n++) {
      folder = sprintf("src/module%d/part%d", n / 1000, n / 20)
      printf "%s/source_%d%s\n", folder, n, n % 7 ? ".cpp" : "_test.cpp"
      if (n % 20 == 0) print folder "/all.o"
    }
  }' >"$WORK/paths"
  sed 's|/[^/]*$||' "$WORK/paths" | uniq | xargs mkdir -p
  xargs touch <"$WORK/paths"
)

counted() { merit scan "$@" | awk '$1 == "size" && $4 == "files" { print $3 }'; }

# repeated RUNS COMMAND...
repeated() { for ((run = 0; run < $1; run++)); do "${@:2}"; done; }

mean_of() { elapsed repeated "$@" | awk -v runs="$1" '{ print $1 / runs }'; }

# beside_git WHAT TARGET FOLDER [RUNS]
beside_git() {
  local listing="git -C $3 ls-files -co --exclude-standard"
  [[ $(counted "$3") == $($listing | grep -vc '^\.') ]] || {
    echo "merit scan and git count different files in $3" >&2
    exit 1
  }
  race "$1" "$2" "mean_of ${4:-3} merit scan $3" "mean_of ${4:-3} $listing"
}

files=$(scaled 100000)
make_tree "$WORK/large" "$files"
beside_git "merit scan, $files untracked files / git ls-files" '<=1.5' "$WORK/large"
git -C "$WORK/large" add -A
beside_git "merit scan, $files tracked files / git ls-files" '<=1.5' "$WORK/large"

peak=$(command time -f %M merit scan "$WORK/large" 2>&1 >/dev/null)
within 'its memory' $((peak / 1024)) 100 MB

make_tree "$WORK/small" 200
git -C "$WORK/small" add -A
# The row's two medians, judged by their difference.
extra=$(beside_git '' '<=1' "$WORK/small" 20 | awk '{ print $1 - $3 }')
within 'merit scan, 200 files, beyond the time of git ls-files' "$extra" 20 ms
rm -rf "$WORK/large" "$WORK/small"

# leaderboards REPOSITORIES SCANS_EACH TARGET
leaderboards() {
  sql -v repos="$1" -v scans="$2" -f bench/repo_readiness/load.sql -c 'VACUUM ANALYZE' >/dev/null
  local columns='rank, subject, name, round(score::numeric, 6), status, revision, scanned_at'
  same_rows "SELECT $columns FROM repos.leaderboard" "SELECT $columns FROM plain.leaderboard"
  race "leaderboard, $1 repositories with $2 scans each / plain SQL" "$3" \
    "latency 'TABLE repos.leaderboard'" "PGOPTIONS='-c jit=off' latency 'TABLE plain.leaderboard'"
  sql -c 'SET client_min_messages = warning' -c 'DROP SCHEMA plain, repos CASCADE'
}

leaderboards "$(scaled 10000)" 10 '>=2'
leaderboards 100 "$(scaled 1000)" '>=1'
