#include "pg/datum.hpp"

namespace merit::pg {
namespace {

// Text that a SQL_ASCII database holds is taken to be UTF-8, and checked where it matters.
std::string convert(std::string_view text, char* (*converter)(const char*, int, int)) {
  if (GetDatabaseEncoding() == PG_UTF8 || GetDatabaseEncoding() == PG_SQL_ASCII) {
    return std::string(text);
  }
  const std::string terminated(text);
  return call(converter, terminated.c_str(), static_cast<int>(text.size()), PG_UTF8);
}

} // namespace

std::string_view varlena_view(Datum datum) {
  auto* value = reinterpret_cast<varlena*>(DatumGetPointer(datum));
  if (VARATT_IS_COMPRESSED(value) || VARATT_IS_EXTERNAL(value)) {
    value = call(pg_detoast_datum_packed, value);
  }
  return {VARDATA_ANY(value), VARSIZE_ANY_EXHDR(value)};
}

Datum varlena_datum(std::string_view bytes) {
  void* value = call(palloc, VARHDRSZ + bytes.size());
  SET_VARSIZE(value, VARHDRSZ + bytes.size());
  std::ranges::copy(bytes, VARDATA(value));
  return PointerGetDatum(value);
}

Span Sql<Span>::from(Datum datum) {
  const Interval& interval = *DatumGetIntervalP(datum);
  std::int64_t microseconds = 0;
  if (interval.month != 0) {
    throw Error(sqlstate::bad_value,
                "an interval of " + std::to_string(interval.month) + " month(s) has no fixed length",
                "Give it in days, such as '30 days', or subtract two timestamps.");
  }
  if (__builtin_mul_overflow(interval.day, USECS_PER_DAY, &microseconds) ||
      __builtin_add_overflow(microseconds, interval.time, &microseconds)) {
    refuse_number("day count", interval.day, "within the range of timestamps");
  }
  return Span(microseconds);
}

Datum Sql<Span>::to(Span span) {
  auto* interval = static_cast<Interval*>(call(palloc0, sizeof(Interval)));
  interval->time = span.count();
  return IntervalPGetDatum(interval);
}

std::span<Datum> array_elements(Datum array, Oid element_type) {
  auto* value = detoast<ArrayType>(array);
  if (ARR_NDIM(value) > 1 || ARR_ELEMTYPE(value) != element_type ||
      (ARR_HASNULL(value) && array_contains_nulls(value))) {
    throw Error(sqlstate::null_value, "an array holds NULL or has more than one dimension", "Pass a plain list.");
  }
  return {reinterpret_cast<Datum*>(ARR_DATA_PTR(value)),
          ARR_NDIM(value) == 0 ? 0 : static_cast<std::size_t>(ARR_DIMS(value)[0])};
}

Datum array_datum(std::span<const Datum> elements, Oid element_type) {
  const bool is_varlena = element_type == BYTEAOID || element_type == TEXTOID;
  return PointerGetDatum(call(construct_array, const_cast<Datum*>(elements.data()), static_cast<int>(elements.size()),
                              element_type, is_varlena ? -1 : 8, !is_varlena,
                              is_varlena ? TYPALIGN_INT : TYPALIGN_DOUBLE));
}

bool is_finite(Moment moment) { return !TIMESTAMP_NOT_FINITE(moment.time_since_epoch().count()); }

std::string spell(Moment moment) {
  if (!is_finite(moment)) {
    return moment > Moment() ? "infinity" : "-infinity";
  }
  const Datum format = Sql<std::string_view>::to("YYYY-MM-DD HH24:MI:SS \"UTC\"");
  return Sql<std::string>::from(
      call([&] { return DirectFunctionCall2(timestamp_to_char, Sql<Moment>::to(moment), format); }));
}

Span parse_span(std::string_view text) {
  constexpr std::chrono::days longest{36525};
  const std::string terminated(text);
  // A leading sign is the one thing that IntervalStyle gives two meanings.
  const Span span = text.find('-') != std::string_view::npos ? Span::zero() : Sql<Span>::from(call([&] {
    return DirectFunctionCall3(interval_in, CStringGetDatum(terminated.c_str()), ObjectIdGetDatum(InvalidOid),
                               Int32GetDatum(-1));
  }));
  if (span <= Span::zero() || span > longest) {
    throw Error(sqlstate::bad_value, "window " + quote(text) + " is not above zero and within 36525 days",
                "Give a length such as '30 days' or '60 seconds'.");
  }
  return span;
}

std::string_view sha256_of(std::string_view message) {
  const Datum bytes = varlena_datum(message);
  return varlena_view(call([bytes] { return DirectFunctionCall1(sha256_bytea, bytes); }));
}

std::string to_utf8(std::string_view text) { return convert(text, pg_server_to_any); }

std::string from_utf8(std::string_view text) { return convert(text, pg_any_to_server); }

} // namespace merit::pg
