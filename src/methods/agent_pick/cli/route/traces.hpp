// Logs traces. Those that wait together share a commit.
#pragma once

#include <atomic>
#include <map>

#include "cli/serve/database.hpp"
#include "cli/serve/lane.hpp"
#include "methods/agent_pick/cli/caller.hpp"

namespace merit::cli::apis {

class Traces {
public:
  struct Trace {
    std::string row; // a JSON object
    std::function<void()> on_committed;
  };

  Traces(const client::Login& login, const std::string& schema, std::size_t max_calls);

  // Calls on_committed, or else replies with the refusal.
  void log(const std::string& subject, const Api& api, const Attempt& attempt, std::function<void()> on_committed,
           const serve::Reply& reply);

  std::atomic<std::uint64_t> logged;
  std::atomic<std::uint64_t> commits;

private:
  void commit(const std::vector<serve::Lane<Trace>::Job>& jobs);

  std::string statement_;
  serve::Link link_;
  serve::Lane<Trace> lane_;
};

// A caller chooses its queries, and so can make an API look bad. This bounds what one agent does to one API in a day.
class BadCallLimit {
public:
  explicit BadCallLimit(std::int64_t daily) : daily_(daily) {}

  // False for any call, good or bad, once the agent has had that many bad ones.
  bool admits(const std::string& agent, const std::string& subject, const Attempt& attempt);

private:
  std::int64_t daily_;
  std::mutex mutex_;
  std::chrono::sys_days day_;
  std::map<std::pair<std::string, std::string>, std::int64_t> bad_calls_;
};

} // namespace merit::cli::apis
