// A router's traces: the intake function, and the trigger that checks every row.
#include "base/checks.hpp"
#include "methods/agent_pick/call_checks.hpp"
#include "methods/agent_pick/pg/agents.hpp"

using namespace merit;
using namespace merit::pg;

MERIT_FUNCTION(merit_admit_trace) {
  LogEntry entry(call);
  const Tuple given = entry.given();
  if (without_dust(checked_latency(given.get<double>("latency_ms"))) == 0) {
    entry.set("latency_ms", 0.0);
  }
  checked_status(given.get<std::int32_t>("status"));
  checked_cost(given.maybe<double>("cost_usd").value_or(0));
  entry.set("quality", call_quality(given.maybe<double>("quality"), given.maybe<std::int32_t>("result_count")));

  if (const auto given_id = given.maybe<std::string_view>("trace_id")) {
    const std::string_view trace_id = checked_label("trace_id", *given_id);
    const auto repeats = [&](const Tuple& row) {
      return entry.repeats(row, {"subject_id", "latency_ms", "status", "result_count", "quality", "cost_usd"},
                           Key::senders);
    };
    if (is_logged_under(trace_lock, trace_id, entry.board(), "traces", "traces_once",
                        {{"trace_id", Condition::Is::equal, trace_id}}, repeats)) {
      return entry.refuse(Outcome::duplicate, [&] { return already_logged("trace " + quote(trace_id), "log_trace"); });
    }
    entry.set("trace_id", trace_id);
  }
  return entry.accept();
}

MERIT_FUNCTION(merit_log_trace) {
  const Board board = board_granting(call, "log_trace");
  return call.result(name_of(offer(
      board, "traces", "subject, latency_ms, status, result_count, quality, cost_usd, called_at, trace_id",
      {call.maybe<std::string_view>(1), call.maybe<double>(2), call.maybe<std::int32_t>(3), call.maybe<std::int32_t>(4),
       call.maybe<double>(5), call.maybe<double>(6), call.maybe<Moment>(7), call.maybe<std::string_view>(8)})));
}

MERIT_FUNCTION(merit_log_live_trace) {
  const Board board = board_granting(call, "log_live_trace");
  return call.result(name_of(offer(board, "traces", "subject, latency_ms, status, result_count, cost_usd",
                                   {call.maybe<std::string_view>(1), call.maybe<double>(2), call.maybe<std::int32_t>(3),
                                    call.maybe<std::int32_t>(4), call.maybe<double>(5)})));
}
