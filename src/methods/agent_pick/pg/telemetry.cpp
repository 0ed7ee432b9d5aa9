// Agents' telemetry: the intake function, and the trigger that gives every event its reputation.
#include <unordered_map>

#include "base/checks.hpp"
#include "board/pg/key_locks.hpp"
#include "board/pg/params.hpp"
#include "methods/agent_pick/call_checks.hpp"
#include "methods/agent_pick/pg/agents.hpp"
#include "methods/agent_pick/reputation.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

using Is = Condition::Is;

constexpr std::size_t most_remembered_agents = 200'000;

struct Rules {
  ReputationRules reputation;
  std::chrono::days memory;
};

Rules rules_of(Jsonb* params) {
  const auto days = [&](const char* key) {
    return std::llround(std::min(positive(key, number(params, key)), 36525.0));
  };
  return {{number(params, "initial_reputation"), number(params, "min_reputation"), days("mature_days")},
          std::chrono::days(days("reputation_days"))};
}

void count_votes(const LogEntry& entry, const Agent& agent, Day first, Day end, TrackRecord& record) {
  const VoidRows retracted(entry.board(), "votes", last_correction(entry.board()));
  Table(entry.board(), "votes")
      .scan("votes_by_agent",
            {{"agent_id", Is::equal, agent.id},
             {"cast_at", Is::at_least, Moment(first)},
             {"cast_at", Is::at_most, Moment(end) - Span(1)}},
            [&](const Tuple& vote) {
              if (!retracted.holds(vote.get<std::int64_t>("id"))) {
                ++record.votes;
                record.unflagged_votes += vote.maybe<std::string_view>("flag") ? 0 : 1;
              }
              return true;
            });
}

// The lock on the agent keeps out only its votes, which look for this event, and not its other events.
bool is_replay(LogEntry& entry, const Agent& agent, std::string_view trace_id) {
  const Board& board = entry.board();
  const Table telemetry(board, "telemetry");
  bool replay = false;
  look_until_settled([&] {
    lock_across_logs(board, agent_lock, agent.name, ShareLock);
    lock_across_logs(board, trace_lock, std::to_string(agent.id).append(" ").append(trace_id));
    return telemetry.scan_settled(
        "telemetry_once", {{"agent_id", Is::equal, agent.id}, {"trace_id", Is::equal, trace_id}},
        [&](const Tuple& row) {
          replay = entry.repeats(row, {"subject_id", "success", "task", "latency_ms"}, Key::senders);
          return !replay;
        });
  });
  return replay;
}

struct DatedReputation {
  Day day;
  Reputation reputation;
};

struct JudgeState {
  std::optional<Rules> rules;
  std::int32_t formula_version = 0;
  // Only a row of another day can change an agent's reputation, and that row replaces this.
  std::pmr::unordered_map<std::int32_t, DatedReputation> latest{memory()};
};

Reputation note_event(JudgeState& state, const LogEntry& entry, const Agent& agent) {
  const Board& board = entry.board();
  const Day day = day_of(entry.event_time());
  if (const auto known = state.latest.find(agent.id); known != state.latest.end() && known->second.day == day) {
    return known->second.reputation;
  }
  if (!state.rules) {
    const Formula formula = formula_in_force(board);
    state.rules = rules_of(formula.params);
    state.formula_version = formula.version;
  }
  if (state.latest.size() >= most_remembered_agents) {
    state.latest.clear();
  }
  const Rules& rules = *state.rules;
  TrackRecord record{note_active_day(board, agent, day, rules.memory, rules.reputation.mature_days)};
  count_votes(entry, agent, day - rules.memory, day, record);
  return (state.latest[agent.id] = {day, reputation_of(rules.reputation, record)}).reputation;
}

} // namespace

MERIT_FUNCTION(merit_admit_telemetry) {
  auto& state = call_site_state<JudgeState>(call.info());
  LogEntry entry(call);
  const Tuple given = entry.given();
  const std::string_view trace_id = checked_label("trace_id", given.get<std::string_view>("trace_id"));
  entry.set("trace_id", trace_id);
  entry.set("success", given.get<bool>("success"));
  checked_latency(given.maybe<double>("latency_ms").value_or(0));
  if (const auto task = given.maybe<std::string_view>("task"); task && !task->empty()) {
    entry.set("task", checked_label("task", *task));
  }

  const Agent agent = admit_agent(entry);
  if (is_replay(entry, agent, trace_id)) {
    return entry.refuse(Outcome::duplicate, [&] {
      return already_logged("trace " + quote(trace_id) + " of agent " + quote(agent.name), "log_telemetry");
    });
  }
  const Reputation reputation = note_event(state, entry, agent);
  entry.set("reputation", reputation.value);
  entry.set("flag", reputation.too_low ? std::optional<std::string_view>("low_reputation") : std::nullopt);
  entry.set("formula_version", state.formula_version);
  return entry.accept(reputation.too_low ? Outcome::flagged : Outcome::counted);
}

MERIT_FUNCTION(merit_log_telemetry) {
  const Board board = board_granting_timed(call, "log_telemetry");
  return call.result(name_of(
      offer(board, "telemetry", "subject, agent, trace_id, success, task, latency_ms, reported_at",
            {call.maybe<std::string_view>(1), call.maybe<std::string_view>(2), call.maybe<std::string_view>(3),
             call.maybe<bool>(4), call.maybe<std::string_view>(5), call.maybe<double>(6), call.maybe<Moment>(7)})));
}

MERIT_FUNCTION(merit_reputation) {
  const TrackRecord record{call.get<std::int64_t>(1), call.get<std::int64_t>(2), call.get<std::int64_t>(3)};
  return call.result(reputation_of(rules_of(call.get<Jsonb*>(0)).reputation, record).value);
}
