SELECT format('%s, line %s: %s', routine.oid::regprocedure, finding.lineno, finding.message)
FROM pg_proc AS routine
INNER JOIN pg_language ON pg_language.oid = routine.prolang AND pg_language.lanname = 'plpgsql'
CROSS JOIN plpgsql_check_function_tb(routine.oid, fatal_errors => FALSE, extra_warnings => TRUE) AS finding
WHERE
    routine.pronamespace = 'merit'::regnamespace
    -- It says this of every RETURN QUERY EXECUTE.
    AND finding.message NOT LIKE 'OUT variable % is maybe unmodified';
