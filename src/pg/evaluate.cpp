// Runs one of a board's scoring queries. A view over the query itself would be planned on every
// read, which takes several times as long as running it.
#include <utility>

#include "pg/board.hpp"
#include "pg/call.hpp"
#include "pg/query.hpp"
#include "pg/ranking.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

Moment checked_moment(Moment as_of) {
  if (!is_finite(as_of)) {
    throw Error(sqlstate::bad_time, "as_of " + spell(as_of) + " is not a moment", "Give a finite time.");
  }
  return as_of;
}

} // namespace

MERIT_FUNCTION(merit_evaluate) {
  const Oid shape = pg::call(get_fn_expr_argtype, call.info()->flinfo, 0);
  const Board board(pg::call(get_typ_typrelid, shape));
  const std::string query = board.qualified(call.required<std::string>(1, "query").c_str());
  const Moment as_of = checked_moment(call.required<Moment>(2, "as_of"));
  const auto cut = call.maybe<Jsonb*>(3);
  const auto other_params = call.maybe<Jsonb*>(4);
  const auto subject = call.maybe<std::string_view>(5);
  // A literal NULL lets the planner drop every test of the cut.
  const std::string sql =
      "SELECT * FROM " + query + "($1, $2, $3, " + (cut ? "$4" : "NULL") + (subject ? ", $5)" : ")");

  ResultRows rows(call);
  Ranking ranking(rows);
  const bool ranks = call.required<bool>(6, "ranks");
  const auto keep = [&](const Row& row) { ranks ? ranking.add(row) : rows.add(row.slot()); };
  bool has_run = false;
  const QuerySettings settings(QuerySettings::Plans::cheapest);
  select("SELECT version, params FROM " + board.qualified("formula_at") + "($1, $2)", {as_of, cut},
         [&](const Row& formula) {
           // A second run could meet a function that was made anew, and mix rows of two shapes.
           if (std::exchange(has_run, true)) {
             throw Error(sqlstate::wrong_object, "the board has two formulas in force",
                         "Undo the change to the board's own objects.");
           }
           const auto version = formula.get<std::int32_t>(0);
           Jsonb* params = other_params.value_or(formula.get<Jsonb*>(1));
           (cut ? select_once : select_joined)(sql, {as_of, version, params, cut, subject}, keep);
         });
  ranking.finish();
  return 0;
}
