// Counts each call against its agent's key. Calls that wait together share a statement.
#pragma once

#include <map>

#include "cli/serve/database.hpp"
#include "cli/serve/lane.hpp"

namespace merit::cli::apis {

class Keys {
public:
  struct Charge {
    std::string hash;
    std::function<void(const std::string& agent)> on_granted;
  };

  Keys(const client::Login& login, const std::string& schema, std::size_t max_calls);

  // Whether the key was good a moment ago, and far from its quota. Its call may then start while it is checked.
  [[nodiscard]] bool is_trusted(const std::string& hash);

  // Calls on_granted, or else replies with the refusal. A call that has started is in less of a hurry.
  void charge(Charge charge, bool has_started, const serve::Reply& reply);

private:
  using Jobs = std::vector<serve::Lane<Charge>::Job>;

  void charge_together(serve::Link& link, const Jobs& jobs);
  void trust(const std::string& hash, bool is_good);

  std::string use_keys_;
  std::string use_key_;
  std::size_t max_calls_;
  std::mutex mutex_;
  std::map<std::string, std::chrono::steady_clock::time_point> trusted_until_;
  serve::Link started_link_;
  serve::Link waiting_link_;
  serve::Lane<Charge> started_;
  serve::Lane<Charge> waiting_;
};

} // namespace merit::cli::apis
