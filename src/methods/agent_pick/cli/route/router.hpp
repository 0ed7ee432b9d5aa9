// A call's way: its key is checked, an API is tried, the trace is committed, and then comes the answer or the next API.
#pragma once

#include "methods/agent_pick/cli/route/keys.hpp"
#include "methods/agent_pick/cli/route/order.hpp"
#include "methods/agent_pick/cli/route/roster.hpp"
#include "methods/agent_pick/cli/route/traces.hpp"

namespace merit::cli::apis {

class Router {
public:
  struct Options {
    client::Login login;
    std::string schema;
    std::size_t max_calls; // at once
    std::size_t attempts;  // for one call
    std::int64_t daily_bad_calls;
  };
  struct Count {
    const char* metric;
    const char* what;
    std::uint64_t value;
  };

  Router(const Options& options, const Roster& roster);
  ~Router();

  // Throws merit::Error if no API can take it.
  void route(Order order, const serve::Reply& reply);

  [[nodiscard]] std::vector<Count> counts() const;

private:
  struct Call;
  using CallPointer = std::shared_ptr<Call>;

  void send(const CallPointer& call);
  void settle_if_ready(const CallPointer& call);
  void answer_or_go_on(const CallPointer& call);

  const Roster& roster_;
  std::size_t attempts_;
  BadCallLimit limit_;
  std::atomic<std::uint64_t> calls_, not_evidence_, past_limit_;
  std::mutex mutex_;
  bool is_ending_ = false;
  // They end from the last to the first, and only send() reaches a later one from an earlier one.
  Traces traces_;
  Caller caller_;
  Keys keys_;
};

} // namespace merit::cli::apis
