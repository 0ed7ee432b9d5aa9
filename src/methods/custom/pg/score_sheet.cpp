// Gathers a board's components on a sheet, and reads each subject's columns from it.
#include "methods/custom/score_sheet.hpp"

#include <charconv>
#include <cmath>

#include "base/checks.hpp"
#include "pg/call.hpp"

extern "C" {
#include <utils/numeric.h>
}

using namespace merit;
using namespace merit::pg;

namespace {

constexpr double missing = std::numeric_limits<double>::quiet_NaN();

double finite_or_missing(Call call, int position, const char* name) {
  return call.is_null(position) ? missing : finite(name, call.get<double>(position));
}

// The state of either aggregate is a run of plain records, in the aggregate's memory.
template <class Record> Datum appended(Call call, const std::function<Record(MemoryContext)>& make) {
  MemoryContext lasting = nullptr;
  if (AggCheckCallContext(call.info(), &lasting) == 0) {
    throw Error(sqlstate::wrong_object, "this function runs only inside its aggregate", "Call the aggregate.");
  }
  const Record record = make(lasting);
  return PointerGetDatum(pg::call([&] {
    MemoryContext outer = MemoryContextSwitchTo(lasting);
    StringInfo records =
        call.is_null(0) ? makeStringInfo() : reinterpret_cast<StringInfo>(DatumGetPointer(call.datum(0)));
    appendBinaryStringInfoNT(records, reinterpret_cast<const char*>(&record), sizeof record);
    MemoryContextSwitchTo(outer);
    return records;
  }));
}

template <class Record> std::span<Record> records_of(Call call) {
  const auto* records = reinterpret_cast<StringInfo>(DatumGetPointer(call.datum(0)));
  return {reinterpret_cast<Record*>(records->data), static_cast<std::size_t>(records->len) / sizeof(Record)};
}

SheetRow row_of(Call call) { return row_on(call.get<Bytes>(0).view, call.get<std::int32_t>(1)); }

Datum column_of(Call call, double SheetCell::*field) {
  boost::container::small_vector<Datum, 8> numbers;
  boost::container::small_vector<bool, 8> nulls;
  for (const SheetCell& cell : row_of(call)) {
    numbers.push_back(Float8GetDatum(cell.*field));
    nulls.push_back(std::isnan(cell.*field));
  }
  int size = static_cast<int>(numbers.size());
  int lowest = 1;
  return PointerGetDatum(pg::call(construct_md_array, numbers.data(), nulls.data(), 1, &size, &lowest, FLOAT8OID, 8,
                                  true, TYPALIGN_DOUBLE));
}

struct Statistic {
  std::string_view component;
  double value;
  std::int64_t samples;
};

JsonbValue json_key(std::string_view text) {
  JsonbValue key{jbvString, {}};
  key.val.string = {static_cast<int>(text.size()), const_cast<char*>(text.data())};
  return key;
}

JsonbValue json_object(JsonbPair* pairs, std::size_t count) {
  JsonbValue object{jbvObject, {}};
  object.val.object = {static_cast<int>(count), pairs};
  return object;
}

// The 15 digits of a cast to numeric, whose printf takes several times as long.
JsonbValue json_number(double number) {
  if (std::isnan(number)) {
    return {jbvNull, {}};
  }
  std::array<char, 32> digits{};
  std::to_chars(digits.begin(), digits.end(), finite("statistic", number), std::chars_format::general,
                std::numeric_limits<double>::digits10);
  return {jbvNumeric, {call([&] {
            return DatumGetNumeric(DirectFunctionCall3(numeric_in, CStringGetDatum(digits.data()),
                                                       ObjectIdGetDatum(InvalidOid), Int32GetDatum(-1)));
          })}};
}

// The keys of an object must be in jsonb's own order: by length, and then by bytes.
Datum statistics_json(std::span<Statistic> statistics) {
  std::ranges::sort(statistics, {},
                    [](const Statistic& one) { return std::pair(one.component.size(), one.component); });
  boost::container::small_vector<std::array<JsonbPair, 2>, 8> fields(statistics.size(), boost::container::default_init);
  boost::container::small_vector<JsonbPair, 8> components;
  for (std::size_t i = 0; i < statistics.size(); ++i) {
    const Statistic& one = statistics[i];
    if (i == 0 || one.component != statistics[i - 1].component) {
      fields[i] = {{{json_key("samples"), {jbvNumeric, {call(int64_to_numeric, one.samples)}}, 0},
                    {json_key("statistic"), json_number(one.value), 0}}};
      components.push_back({json_key(one.component), json_object(fields[i].data(), 2), 0});
    }
  }
  JsonbValue all = json_object(components.data(), components.size());
  return PointerGetDatum(call(JsonbValueToJsonb, &all));
}

} // namespace

MERIT_FUNCTION(merit_score_sheet_step) {
  return appended<SheetCell>(call, [call](MemoryContext) {
    return SheetCell{call.required<std::int32_t>(1, "subject_id"), call.required<std::int32_t>(2, "place"),
                     finite_or_missing(call, 3, "value"),          finite_or_missing(call, 4, "weight"),
                     finite_or_missing(call, 5, "statistic"),      call.required<std::int64_t>(6, "samples")};
  });
}

MERIT_FUNCTION(merit_score_sheet_final) {
  const auto cells = records_of<SheetCell>(call);
  std::ranges::sort(cells, {},
                    [](const SheetCell& cell) { return (std::int64_t{cell.subject_id} << 32U) + cell.place; });
  return varlena_datum({reinterpret_cast<const char*>(cells.data()), cells.size_bytes()});
}

MERIT_FUNCTION(merit_has_score) {
  const SheetRow row = row_of(call);
  const auto weighs = [](const SheetCell& cell) { return cell.weight > 0; };
  const auto is_lacking = [&](const SheetCell& cell) { return weighs(cell) && std::isnan(cell.value); };
  return call.result(std::ranges::any_of(row, weighs) && std::ranges::none_of(row, is_lacking));
}

MERIT_FUNCTION(merit_values_on) { return column_of(call, &SheetCell::value); }
MERIT_FUNCTION(merit_weights_on) { return column_of(call, &SheetCell::weight); }

MERIT_FUNCTION(merit_statistics_on) {
  const SheetRow row = row_of(call);
  Datum* names = nullptr;
  int count = 0;
  pg::call(deconstruct_array, detoast<ArrayType>(call.datum(2)), TEXTOID, -1, false, TYPALIGN_INT, &names, nullptr,
           &count);
  if (count != std::ssize(row)) {
    refuse_number("component count", count, "that of the sheet");
  }
  boost::container::small_vector<Statistic, 8> statistics;
  for (const SheetCell& cell : row) {
    statistics.push_back({varlena_view(*names++), cell.statistic, cell.samples});
  }
  return statistics_json({statistics.data(), statistics.size()});
}

MERIT_FUNCTION(merit_statistics_json_step) {
  return appended<Statistic>(call, [call](MemoryContext lasting) {
    return Statistic{pg::call(MemoryContextStrdup, lasting, call.required<std::string>(1, "component").c_str()),
                     finite_or_missing(call, 2, "statistic"), call.required<std::int64_t>(3, "samples")};
  });
}

MERIT_FUNCTION(merit_statistics_json_final) { return statistics_json(records_of<Statistic>(call)); }
