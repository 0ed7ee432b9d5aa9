#!/usr/bin/env bash
# With MERIT_COMMAND=OFF, the extension builds, installs and works, and nothing uses the command's libraries.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"
source scripts/cluster.sh

unset DESTDIR MAKEFLAGS MAKELEVEL MERIT_COMMAND
export BUILD_DIR=$BUILD_DIR-alone
of_the_command='git2|libcurl|/curl\.h|md4c|uriparser|libxml/|mustache|program_options|libcsv|/csv\.h|libpq-fe|libpq\.|libcrypto'

heading 'the extension alone'
make -s MERIT_COMMAND=OFF >/dev/null
start_scratch 'fsync = off'
# The second step needs no reminder.
make -s install DESTDIR="$SCRATCH/alone" >/dev/null
[[ -z $(find "$SCRATCH/alone" -type f -name merit) ]] || fail 'the command was installed'
library=$SCRATCH/alone$("$PG_CONFIG" --pkglibdir)/merit.so
[[ -f $library ]] || fail 'the extension was not installed'

# What CMake found, each header that the compiler read, and each library that the result loads.
used=$(grep -E ':(FILE)?PATH=' "$BUILD_DIR/CMakeCache.txt" && find "$BUILD_DIR" -name '*.o.d' -exec cat {} + && ldd "$library")
[[ $used == *utf8proc.h* ]] || fail 'the build left no record of its headers'
! grep -E "$of_the_command" <<<"$used" || fail "the extension uses the command's libraries"

[[ $(sql -c 'CREATE EXTENSION merit' -c "SELECT merit.create_board('alone', 'repo_readiness')" \
  -c "SELECT alone.add_subject('One')" | tail -n 1) == one ]] || fail 'a board does not work'
echo 'The extension needs none of them.'
