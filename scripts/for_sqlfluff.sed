# Rewrites, line for line, the syntax that sqlfluff 1.4 lacks, so that it lints the rest.
s/^\\.*//
s/^BEGIN ATOMIC$/AS '';/
s/^END;$//
s/^RETURN (.*)/AS ''; SELECT \1 -- noqa: L003, L016/
s/ PARALLEL RESTRICTED/ PARALLEL SAFE/
/^(CREATE AGGREGATE|CREATE TYPE merit.summary \()/,/^\);/s/.*//
s/^COMMENT ON (AGGREGATE|FUNCTION) [^ (]*(\(.*\))? IS/COMMENT ON TABLE t IS/
s/:'([a-z_]+)'/'\1'/g
s/([^:]):([a-z_]+)/\1\2/g
s/ \\gset.*/;/
s/ FOR UPDATE;/;/
s/\(([a-z_.]+)\)\.\*/\1/
s/^( *)OFFSET 0/\1LIMIT 1/
s/\[[a-z_]+\.[a-z_]+\]/[1]/g
s/WITH ORDINALITY AS/AS/
s/"any"/text/
s/ AS MATERIALIZED / AS /
s/ PUBLIC;/ public;/
s/\bARRAY\(/array(/g
s/\bROW\(/row(/g
s/^CREATE TEMP VIEW/CREATE VIEW/
s/\bANY \(/any(/g
s/^SET (LOCAL )?ROLE .*;/RESET ROLE;/
s/^(VACUUM|SET (LOCAL )?ROLE|RESET ROLE)[^;]*;//
s/^SET LOCAL ([a-z_]+) = on;/SET \1 = 'on';/
s/ # ([0-9])/ + \1/g
s/\[([a-z_]+\([a-z_, ]+\)):\]/[1]/g
s/^(ROLLBACK TO )?SAVEPOINT .*;$//
s/^:[a-z_]+$//
s/ @@ / = /g
/^COPY .* FROM STDIN/,/^\\\.$/s/^.*$/-- data/
s/ \\gexec$/;/
/^CREATE FOREIGN TABLE/,/;$/s/.*//
s/\[(place|1 \+ n % [0-9]+)\]/[1]/g
s/ @\? / = /g
s/ && \$1/ = $1/
s/(any\(|= )\$1/\1given/
s/^(CREATE|DROP) EVENT TRIGGER .*;$//
# The parameters of the site's queries.
s/([ (])\$([1-3])\b/\1p\2/g
# A setting's name with a dot.
s/ SET citus\./ SET citus_/
