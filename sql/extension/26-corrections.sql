CREATE FUNCTION merit.await_corrections(corrections regclass) RETURNS void
LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'merit_await_corrections';
COMMENT ON FUNCTION merit.await_corrections IS
'Internal: takes a board''s turn to correct, until the transaction ends. Later statements see every correction.';

CREATE FUNCTION merit.admit_correction() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_admit_correction';
COMMENT ON FUNCTION merit.admit_correction IS 'Internal: stamps a correction, once it is its turn.';

CREATE FUNCTION merit.id_ranges(ids bigint[]) RETURNS int8multirange
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (SELECT coalesce(range_agg(int8range(id, id, '[]')), '{}') FROM unnest(ids) AS id WHERE id IS NOT NULL);
COMMENT ON FUNCTION merit.id_ranges IS 'Internal: ids, as corrections holds them.';

CREATE FUNCTION merit.adopt_retractions(board regnamespace, log text, id_column text) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    EXECUTE format($query$
        INSERT INTO %1$s.corrections (id, kind, log, row_ids, reason, detail, recorded_at)
        SELECT
            row_number() OVER (ORDER BY retractions.id),
            'retract',
            %2$L,
            merit.id_ranges(ARRAY[logged.id]),
            retractions.reason,
            jsonb_build_object(
                'retraction_id', retractions.id, 'rows_by_subject_id', jsonb_build_object(logged.subject_id, 1)),
            retractions.recorded_at
        FROM %1$s.retractions
        INNER JOIN %1$s.%2$I AS logged ON logged.id = retractions.%3$I;
        SELECT setval(%4$L, max(id)) FROM %1$s.corrections
    $query$, board, log, id_column, board || '.corrections_id_seq');
END
$$;
COMMENT ON FUNCTION merit.adopt_retractions IS 'Internal: makes the retractions of format 1 a board''s first corrections.';
