// The APIs that the router may call, and their order, which it keeps up to date with the board.
#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <thread>

#include "cli/serve/database.hpp"
#include "methods/agent_pick/cli/api.hpp"

namespace merit::cli::apis {

using Clock = std::chrono::steady_clock;

struct Upstream {
  Upstream(std::string name, const gather::Setting& settings) : slug(std::move(name)), api(settings) {}

  std::string slug; // as the file spells it
  Api api;
  std::atomic<Clock::time_point> paused_until;
  std::atomic<Clock::time_point> quiet_until; // for warnings
};

class Roster {
public:
  struct Entry {
    Upstream* upstream;
    std::string slug; // on the board now
  };
  using Entries = std::vector<Entry>;
  // Neither has a retired subject.
  struct Lists {
    std::map<std::string, Entries> by_subject;
    std::map<std::string, Entries> by_category; // best first, and then the unranked, oldest first
  };

  // Throws if the settings have no API, or one whose subject the board lacks.
  Roster(const gather::Setting& config, const client::Login& login, std::string schema);

  // While the thread lives, it reads the board again each second, and calls `on_tick`.
  [[nodiscard]] std::jthread follow(std::function<void()> on_tick);

  [[nodiscard]] const std::deque<Upstream>& upstreams() const { return upstreams_; }
  [[nodiscard]] std::shared_ptr<const Lists> lists() const;
  // Whether the last reading of the subjects succeeded.
  [[nodiscard]] bool is_current() const { return is_current_; }

private:
  void read_ranks();
  void read_subjects();

  std::deque<Upstream> upstreams_;
  serve::Link link_;
  std::string schema_;
  std::chrono::milliseconds rank_interval_;
  std::map<std::string, std::int64_t> ranks_;
  mutable std::mutex mutex_;
  std::shared_ptr<const Lists> lists_;
  std::atomic<bool> is_current_ = true;
};

} // namespace merit::cli::apis
