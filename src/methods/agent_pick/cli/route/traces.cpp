#include "methods/agent_pick/cli/route/traces.hpp"

#include <utility>

#include "base/comma_list.hpp"
#include "cli/serve/answers.hpp"
#include "cli/terminal.hpp"

namespace merit::cli::apis {
namespace {

using namespace serve;

constexpr double slow_ms = 2000;

} // namespace

Traces::Traces(const client::Login& login, const std::string& schema, std::size_t max_calls)
    : statement_("SELECT count(" + schema +
                 ".log_live_trace(subject, latency, status, results, cost)) FROM json_to_recordset($1) "
                 "AS sent (subject text, latency float8, status integer, results integer, cost float8)"),
      link_(login, Link::Use::writes),
      lane_(1, max_calls, [this] { return [this](const auto& jobs) { commit(jobs); }; }) {}

void Traces::log(const std::string& subject, const Api& api, const Attempt& attempt, std::function<void()> on_committed,
                 const Reply& reply) {
  const int status = attempt.reply.status;
  std::string row = R"({"subject":")" + json_escaped(subject) + R"(","latency":)" + spell(attempt.reply.latency_ms) +
                    R"(,"status":)" + std::to_string(status >= 100 && status < 600 ? status : 0);
  if (attempt.reply.is_success()) {
    row.append(R"(,"results":)").append(std::to_string(attempt.results));
    row.append(R"(,"cost":)").append(api.price_usd ? spell(*api.price_usd) : "null");
  }
  lane_.add("", "", {{row + '}', std::move(on_committed)}, reply});
}

// After a lost connection nobody knows what was stored, so nothing is tried again.
void Traces::commit(const std::vector<Lane<Trace>::Job>& jobs) {
  const auto fault = fault_of([&] {
    link_.get().prepared(statement_, {'[' + comma_list(jobs, [](const auto& job) { return job.task.row; }) + ']'});
    logged += jobs.size();
    ++commits;
  });
  for (const auto& job : jobs) {
    if (fault) {
      job.reply(refusal(503, "the call could not be logged", "Try again shortly."));
    } else {
      job.task.on_committed();
    }
  }
  // The router's role has lost its level, for one.
  if (fault && status_of(*fault) < 500) {
    print_warning(fault->what());
  }
}

// To drop only the bad calls would hide an API's real failures.
bool BadCallLimit::admits(const std::string& agent, const std::string& subject, const Attempt& attempt) {
  const auto today = std::chrono::floor<std::chrono::days>(std::chrono::system_clock::now());
  const std::lock_guard lock(mutex_);
  if (std::exchange(day_, today) != today) {
    bad_calls_.clear();
  }
  std::int64_t& bad = bad_calls_[{agent, subject}];
  if (bad >= daily_) {
    return false;
  }
  if ((attempt.verdict != Verdict::answered || attempt.reply.latency_ms > slow_ms) && ++bad == daily_) {
    print_warning("agent " + quote(agent) + " has had " + std::to_string(bad) + " failed, empty or slow calls to " +
                  quote(subject) + " today. Its others there are not logged until midnight UTC");
  }
  return true;
}

} // namespace merit::cli::apis
