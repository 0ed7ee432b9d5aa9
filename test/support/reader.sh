# shellcheck shell=bash
# A fed board of every method, and a role that can only read them, with settings that print values another way.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

sql -f test/support/every_board.sql >/dev/null
reader=${PGDATABASE}_reader
sql >/dev/null <<SQL
SET client_min_messages = warning;
DROP ROLE IF EXISTS $reader;
CREATE ROLE $reader LOGIN;
ALTER ROLE $reader SET timezone = 'Asia/Kathmandu';
ALTER ROLE $reader SET datestyle = 'German';
ALTER ROLE $reader SET extra_float_digits = -3;
ALTER ROLE $reader SET bytea_output = 'escape';
SELECT merit.grant_access(board, 'read', '$reader') FROM fixtures;
SQL
mapfile -t boards < <(sql -c 'SELECT board FROM fixtures ORDER BY 1')
export boards

as_reader() { merit "$1" -U "$reader" "${@:2}"; }
