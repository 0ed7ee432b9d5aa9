#include "methods/agent_pulse/pg/classifications.hpp"

#include <numeric>

#include "base/comma_list.hpp"
#include "board/corrections/pg/void_rows.hpp"
#include "board/pg/format.hpp"
#include "methods/agent_pulse/pg/window_scan.hpp"

namespace merit::pg {
namespace {

// Those of a Classification in their order, and then the classifier.
constexpr std::array column_names{
    "id",       "report_id", "posted_at", "engagement", "duplicate_key", "author_day_key", "confidence",
    "repeated", "source",    "kind",      "experience", "mentions",      "classifier"};
using Positions = std::array<int, column_names.size()>;

Classification read(const Row& row, const Positions& at) {
  return {row.get<std::int64_t>(at[0]),
          row.get<std::int64_t>(at[1]),
          row.get<Moment>(at[2]),
          row.get<double>(at[3]),
          row.get<std::int64_t>(at[4]),
          row.get<std::int64_t>(at[5]),
          row.get<double>(at[6]),
          row.get<bool>(at[7]),
          row.get<std::string_view>(at[8]),
          row.get<std::string_view>(at[9]),
          row.get<std::string_view>(at[10]),
          row.get<Bytes>(at[11]).view};
}

// A board's classification_filter, with its verified classifiers.
class Filter {
public:
  Filter(const Board& board, std::optional<Jsonb*> cut) {
    select_joined("SELECT * FROM " + board.qualified("classification_filter") + "($1)", {cut}, [&](const Row& row) {
      const auto ids = [&](int column) { return row.maybe<IdRanges>(column).value_or(IdRanges{}); };
      last_id_ = row.maybe<std::int64_t>(0).value_or(PG_INT64_MAX);
      last_report_id_ = row.maybe<std::int64_t>(1).value_or(PG_INT64_MAX);
      void_ids_ = ids(2);
      void_reports_ = ids(3);
      relabelled_reports_ = ids(4);
      relabelling_ids_ = ids(5);
    });
    select("SELECT * FROM " + board.qualified("verified_classifiers") + "($1)", {cut},
           [&](const Row& row) { verified_.push_back(row.get<std::string>(0)); });
  }

  [[nodiscard]] bool passes(std::int64_t id, std::int64_t report_id, std::string_view classifier) const {
    if (id > last_id_ || report_id > last_report_id_ || void_ids_.holds(id) || void_reports_.holds(report_id)) {
      return false;
    }
    return relabelled_reports_.holds(report_id)
               ? relabelling_ids_.holds(id)
               : verified_.empty() || std::ranges::find(verified_, classifier) != verified_.end();
  }

private:
  std::int64_t last_id_ = 0;
  std::int64_t last_report_id_ = 0;
  IdRanges void_ids_;
  IdRanges void_reports_;
  IdRanges relabelled_reports_;
  IdRanges relabelling_ids_;
  std::vector<std::string> verified_;
};

} // namespace

void each_usable_classification(const Board& board, Moment as_of, Span period, std::optional<Jsonb*> cut,
                                const std::function<void(const Classification&)>& visit) {
  const QuerySettings settings(QuerySettings::Plans::cheapest);
  Relation table = call(table_open, board.relation("classifications"), AccessShareLock);
  const OnSuccess close([table] { table_close(table, NoLock); });
  Positions at{};

  // SQL applies an older board's own rules and any row security, and refuses a caller who may not read the log.
  if (has_older_format(board.schema()) || !is_finite(as_of) || !may_scan(table, column_names)) {
    std::iota(at.begin(), at.end(), 0);
    select_once("SELECT " + comma_list(std::span(column_names).first(at.size() - 1)) + " FROM " +
                    board.qualified("usable_classifications") + "($1 - $2, $1, $3)",
                {as_of, period, cut}, [&](const Row& row) { visit(read(row, at)); });
    return;
  }
  const Filter filter(board, cut);
  std::ranges::transform(column_names, at.begin(),
                         [&](const char* name) { return SPI_fnumber(table->rd_att, name) - 1; });
  scan_window(table, "posted_at", {as_of - period, as_of}, std::ranges::max(at) + 1, [&](const Row& row) {
    const Classification one = read(row, at);
    if (filter.passes(one.id, one.report_id, row.get<std::string_view>(at.back()))) {
      visit(one);
    }
  });
}

} // namespace merit::pg
