// Reading agents' telemetry and votes, which are not plain sums over a window.
#include "methods/agent_pick/agent_sums.hpp"

#include <map>
#include <utility>
#include <vector>

#include "board/cache/pg/cut_reader.hpp"
#include "pg/call.hpp"
#include "pg/memory.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

constexpr std::chrono::days longest_window{3660};

Window checked_window(Call call) {
  const Window window{call.get<Moment>(1), call.get<Moment>(2)};
  if (!is_finite(window.since) || !is_finite(window.until) || window.since < window.until - longest_window) {
    throw Error(sqlstate::over_limit, "the window from " + spell(window.since) + " is too long",
                "It may have at most " + std::to_string(longest_window.count()) + " days.");
  }
  return window;
}

void require_telemetry(std::size_t width) {
  if (width != CappedReports::day_width) {
    throw Error(sqlstate::wrong_object, "the view of facts does not have three amounts", "Pass telemetry_facts.");
  }
}

void add_rows(ResultRows& rows, const Tally& subjects) {
  std::vector<Value> row;
  for (std::size_t cell = 0; cell < subjects.size(); ++cell) {
    row.assign({static_cast<std::int32_t>(subjects.key(cell))});
    row.insert(row.end(), subjects.sums(cell).begin(), subjects.sums(cell).end());
    rows.add(row);
  }
}

} // namespace

MERIT_FUNCTION(merit_capped_telemetry) {
  ResultRows rows(call);
  const Window window = checked_window(call);
  const CacheReader reader(call.get<RelationId>(0).oid);
  require_telemetry(reader.width());

  std::pmr::map<Day, Tally> unfolded(memory());
  reader.each_unfolded([&](const Fact& fact) {
    if (fact.key && window.holds(fact.at)) {
      unfolded.try_emplace(day_of(fact.at), reader.width(), memory()).first->second.add(*fact.key, fact.amounts);
    }
  });

  CappedReports reports(call.get<double>(3), memory());
  Tally& tally = reports.day();
  for (Day day = day_of(window.since); day <= day_of(window.until); day += std::chrono::days(1)) {
    check_for_interrupts();
    const Moment eve = Moment(day) - Span(1);
    reader.add_folded({std::max(window.since, eve), std::min(window.until, eve + std::chrono::days(1))}, tally);
    if (const auto rest = unfolded.extract(day)) {
      tally.add(rest.mapped());
    }
    reports.end_day();
  }
  add_rows(rows, reports.by_subject());
  return 0;
}

MERIT_FUNCTION(merit_cut_telemetry) {
  ResultRows rows(call);
  const Window window = checked_window(call);
  const Cache cache(call.get<RelationId>(0).oid);
  require_telemetry(cache.width());
  CappedReports reports(call.get<double>(3), memory());
  const CutReader reader(cache, "telemetry", call.get<Jsonb*>(4), {window.since, window.until}, CutReader::Grain::days);
  Day day = day_of(window.since);
  reader.each_part(window, [&](Moment at, const Tally& part) {
    if (std::exchange(day, day_of(at)) != day_of(at)) {
      reports.end_day();
    }
    reports.day().add(part);
  });
  reports.end_day();
  add_rows(rows, reports.by_subject());
  return 0;
}

MERIT_FUNCTION(merit_fading_votes) {
  ResultRows rows(call);
  const Window window = checked_window(call);
  const Board board(call.get<RelationId>(0).oid);
  const QuerySettings settings(QuerySettings::Plans::by_index);
  FadingVotes votes(window, memory());
  const auto retracted = call.get_or<IdRanges>(4, {});
  select("SELECT subject_id, agent_id, up, cast_at, id FROM " + board.qualified("votes") +
             " WHERE flag IS NULL AND cast_at > $1 AND cast_at <= $2 ORDER BY cast_at DESC, id DESC",
         {window.since, window.until}, [&, last_id = call.get<std::int64_t>(3)](const Row& row) {
           if (const auto id = row.get<std::int64_t>(4); id <= last_id && !retracted.holds(id)) {
             votes.add(row.get<std::int32_t>(0), row.get<std::int32_t>(1), row.get<bool>(2), row.get<Moment>(3));
           }
         });
  add_rows(rows, votes.by_subject());
  return 0;
}
