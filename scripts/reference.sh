#!/usr/bin/env bash
# Prints the SQL reference.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
source scripts/cluster.sh

scripts/build.sh >&2
start_scratch 'fsync = off'
sql -c 'CREATE EXTENSION merit' -f scripts/reference.sql
