// Calls an API, and decides whose fault a failure is. docs/guides/routing.md has the table.
#pragma once

#include <set>

#include "methods/agent_pick/cli/api.hpp"

namespace merit::cli::apis {

enum class Verdict {
  answered,
  empty,
  failed,      // the API's fault
  bad_request, // this query's
  ours,        // our key's, our network's or our settings'
};

struct Attempt {
  gather::HttpReply reply;
  Verdict verdict = Verdict::ours;
  int results = 0;
  bool lacks_place = false; // for its results: it is empty, unless the settings are wrong

  [[nodiscard]] bool is_evidence() const { return verdict <= Verdict::failed; }
  // How long the API asks to be left alone.
  [[nodiscard]] std::chrono::seconds pause() const;
  // For the keeper. It leaves the body out, which may spell a part of our key.
  [[nodiscard]] std::string fault() const;
};

class Caller {
public:
  // It runs on the client's own thread, so it must not wait or throw.
  using Callback = std::function<void(Attempt)>;

  // The longest that a verdict takes, after the API's time-out.
  static constexpr std::chrono::seconds network_test_time{2};

  // Those of all the APIs in the settings.
  explicit Caller(std::set<std::string> origins) : origins_(std::move(origins)) {}

  // The API must outlive the caller.
  void call(const Api& api, std::string_view query, Callback on_verdict);

private:
  void test_network(const std::string& origin, Attempt unanswered, const Callback& on_verdict);

  std::set<std::string> origins_;
  gather::HttpClient client_; // last, so that it ends first
};

} // namespace merit::cli::apis
