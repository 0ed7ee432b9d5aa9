#include "core/scoring.hpp"

#include <boost/container/small_vector.hpp>

#include "pg/call.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

// A component with no value earns nothing.
boost::container::small_vector<double, 16> with_zero_for_null(Datum array) {
  auto* values = detoast<ArrayType>(array);
  const auto count = static_cast<std::size_t>(call(ArrayGetNItems, ARR_NDIM(values), ARR_DIMS(values)));
  const bits8* present = ARR_NULLBITMAP(values);
  const auto* next = reinterpret_cast<const double*>(ARR_DATA_PTR(values));
  boost::container::small_vector<double, 16> filled(count);
  for (std::size_t i = 0; i < count; ++i) {
    if (present == nullptr || (present[i / 8] & (1U << (i % 8))) != 0) {
      filled[i] = *next++;
    }
  }
  return filled;
}

} // namespace

MERIT_FUNCTION(merit_cadence) { return call.result(cadence(call.get<double>(0), call.get<double>(1))); }
MERIT_FUNCTION(merit_price_value) { return call.result(price_value(call.get<double>(0), call.get<double>(1))); }
MERIT_FUNCTION(merit_half_life_weight) { return call.result(half_life_weight(call.get<Span>(0), call.get<Span>(1))); }

MERIT_FUNCTION(merit_wilson_interval) {
  const Bounds bounds = wilson_interval(call.get<double>(0), call.get<double>(1), call.get<double>(2));
  return call.record({bounds.low, bounds.high});
}

MERIT_FUNCTION(merit_weighted_mean) {
  const auto values = with_zero_for_null(call.datum(0));
  return call.result(weighted_mean({values.data(), values.size()}, call.get<std::span<const double>>(1)));
}

MERIT_FUNCTION(merit_score_key) { return call.result(score_key(call.get<double>(0))); }
MERIT_FUNCTION(merit_figure) { return call.result(figure(call.get<double>(0))); }
