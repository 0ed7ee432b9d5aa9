-- Include first in a suite that reads the public data sets. It ends the suite where they are absent.
\set has_data `test -d "$MERIT_DATA" && echo true || echo false`
\if :has_data
\else
\echo '1..0 # SKIP no data sets at MERIT_DATA'
\endif
