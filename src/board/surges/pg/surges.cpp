#include "board/surges/pg/surges.hpp"

#include <utility>
#include <vector>

#include "pg/json_field.hpp"

namespace merit::pg {
namespace {

constexpr std::chrono::days usual_newcomer_span{7};
constexpr double most_days = 3660;
constexpr double largest = 1e9;

std::chrono::days days_of(const JsonField& field) {
  return std::chrono::days(static_cast<int>(field.number(1, most_days)));
}

} // namespace

std::optional<SurgeRules> surge_rules(Jsonb* params) {
  const JsonField formula(params, "formula");
  const JsonField surges = formula["surges"];
  if (surges.is_null()) {
    return std::nullopt;
  }
  return SurgeRules{.day_floor = surges["day_floor"].number(1, largest),
                    .day_multiple = surges["day_multiple"].number(1, largest),
                    .newcomer_floor = surges["newcomer_floor"].number(1, largest),
                    .newcomer_multiple = surges["newcomer_multiple"].number(1, largest),
                    .min_regulars = surges["min_regulars"].number(1, largest),
                    .memory = days_of(surges["memory_days"])};
}

Span newcomer_span(Jsonb* params) {
  const JsonField formula(params, "formula");
  const JsonField surges = formula["surges"];
  return surges.is_null() ? usual_newcomer_span : days_of(surges["newcomer_days"]);
}

void add_subject_row(ResultRows& rows, const DampedVotes& damped, std::vector<Value>& row) {
  row.assign({damped.subject, damped.votes, damped.day_cap, damped.newcomer_limit});
  row.insert(row.end(), damped.amounts.begin(), damped.amounts.end());
  if (std::cmp_greater(rows.width(), row.size())) {
    row.emplace_back(damped.undamped);
  }
  rows.add(row);
}

void add_surge_rows(ResultRows& rows, const Damping& damping) {
  std::vector<Value> row;
  damping.each_surge([&](const Surge& surge) {
    row.assign({surge.subject, surge.day, surge.newcomers, surge.weight});
    row.insert(row.end(), surge.amounts.begin(), surge.amounts.end());
    rows.add(row);
  });
}

} // namespace merit::pg
