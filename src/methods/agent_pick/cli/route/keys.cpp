#include "methods/agent_pick/cli/route/keys.hpp"

#include "base/comma_list.hpp"
#include "cli/serve/answers.hpp"

namespace merit::cli::apis {
namespace {

using namespace serve;
using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds trust_time{100};
// Calls that have started wait for their APIs anyway, so they can gather into larger batches.
constexpr std::chrono::milliseconds gathering_time{12};

} // namespace

// The commit of a call's trace takes its charge to the disk too, so this one need not wait for that.
Keys::Keys(const client::Login& login, const std::string& schema, std::size_t max_calls)
    : use_keys_("SELECT encode(hash, 'hex'), agent, remaining, set_config('synchronous_commit', 'off', TRUE) FROM " +
                schema + ".use_keys(ARRAY(SELECT decode(unnest($1::text[]), 'hex')), 'route')"),
      use_key_("SELECT " + schema + ".use_key(decode($1, 'hex'), 'route')"), max_calls_(max_calls),
      started_link_(login, Link::Use::writes), waiting_link_(login, Link::Use::writes),
      started_(1, max_calls,
               [this] {
                 return [this](const Jobs& jobs) {
                   const auto next_at = Clock::now() + gathering_time;
                   charge_together(started_link_, jobs);
                   std::this_thread::sleep_until(next_at);
                 };
               }),
      waiting_(1, max_calls, [this] { return [this](const Jobs& jobs) { charge_together(waiting_link_, jobs); }; }) {}

bool Keys::is_trusted(const std::string& hash) {
  const std::lock_guard lock(mutex_);
  const auto found = trusted_until_.find(hash);
  return found != trusted_until_.end() && Clock::now() < found->second;
}

void Keys::trust(const std::string& hash, bool is_good) {
  const std::lock_guard lock(mutex_);
  if (is_good) {
    trusted_until_[hash] = Clock::now() + trust_time;
  } else {
    trusted_until_.erase(hash);
  }
}

void Keys::charge(Charge charge, bool has_started, const Reply& reply) {
  (has_started ? started_ : waiting_).add("", "", {std::move(charge), reply});
}

// A key that the batch leaves out is tried call by call, which spends the last of its quota and names the fault.
void Keys::charge_together(Link& link, const Jobs& jobs) {
  std::map<std::string, std::string> agents;
  auto outage = fault_of([&] {
    const std::string hashes = '{' + comma_list(jobs, [](const auto& job) { return job.task.hash; }) + '}';
    for (const client::Row key : link.get().prepared(use_keys_, {hashes})) {
      agents[key.text(0)] = key.text(1);
      trust(key.text(0), static_cast<std::size_t>(key.integer(2)) >= max_calls_);
    }
  });
  // "merit serve" locks keys in any order.
  if (outage && outage->code() == "40P01") {
    outage.reset();
  }
  std::vector<const Lane<Charge>::Job*> left_out;
  for (const auto& job : jobs) {
    if (const auto agent = agents.find(job.task.hash); agent != agents.end()) {
      job.task.on_granted(agent->second);
    } else {
      left_out.push_back(&job);
    }
  }
  std::map<std::string, std::optional<Error>> faults;
  for (const auto* job : left_out) {
    const std::string& hash = job->task.hash;
    trust(hash, false);
    std::string agent;
    auto& fault = faults[hash];
    if (!fault) {
      fault = outage ? outage : fault_of([&] { agent = link.get().prepared(use_key_, {hash})[0].text(0); });
    }
    if (fault) {
      job->reply(refusal(*fault));
    } else {
      job->task.on_granted(agent);
    }
  }
}

} // namespace merit::cli::apis
