// What the reads of a board of format 1 call.
#include "methods/agent_pulse/pg/report_sums.hpp"

using namespace merit::pg;

// merit.report_sums without the score's standard error.
MERIT_FUNCTION(merit_sum_reports) {
  constexpr std::size_t columns = 11;
  ResultRows rows(call);
  sum_reports(call, [&](std::span<const Value> row) { rows.add(row.first(columns)); });
  return 0;
}
