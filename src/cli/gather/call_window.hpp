// Keeps a number of calls in flight. When one ends, the next starts at once, whatever the caller is busy with.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <deque>
#include <mutex>

#include "cli/gather/http_client.hpp"

namespace merit::cli::gather {

class CallWindow {
public:
  using Clock = std::chrono::steady_clock;

  struct Ended {
    std::int64_t id;
    std::optional<HttpReply> reply{}; // nothing if it was handed back unsent
    Clock::time_point sent_at{};
  };

  explicit CallWindow(std::size_t width) : width_(width) {}

  // It is handed back if it has to wait long, since its text may be erased meanwhile, or if another call fails.
  void add(std::int64_t id, HttpRequest request) {
    const std::lock_guard lock(mutex_);
    ready_.push_back({id, std::move(request), Clock::now()});
    start_ready();
  }

  // Waits for a call to end. There must be one that has not been taken.
  Ended take() {
    std::unique_lock lock(mutex_);
    has_ended_.wait(lock, [&] { return !ended_.empty(); });
    Ended first = std::move(ended_.front());
    ended_.pop_front();
    failures_ -= first.reply && !first.reply->is_success() ? 1 : 0;
    return first;
  }

private:
  struct Ready {
    std::int64_t id;
    HttpRequest request;
    Clock::time_point since;
  };

  void start_ready() {
    for (; !ready_.empty() && (in_flight_ < width_ || failures_ > 0); ready_.pop_front()) {
      Ready& next = ready_.front();
      const auto now = Clock::now();
      if (failures_ > 0 || now - next.since > std::chrono::seconds(1)) {
        ended_.push_back({next.id});
      } else {
        http_.send(std::move(next.request), [this, id = next.id, now](HttpReply reply) {
          end({id, std::move(reply), now});
        });
        ++in_flight_;
      }
    }
  }

  void end(Ended call) {
    const std::lock_guard lock(mutex_);
    --in_flight_;
    failures_ += call.reply && !call.reply->is_success() ? 1 : 0;
    ended_.push_back(std::move(call));
    start_ready();
    has_ended_.notify_one();
  }

  std::size_t width_;
  std::mutex mutex_;
  std::condition_variable has_ended_;
  std::deque<Ready> ready_;
  std::deque<Ended> ended_;
  std::size_t in_flight_ = 0;
  int failures_ = 0; // among ended_: nothing is sent until the caller has seen them
  HttpClient http_;  // last, so that its thread ends first
};

} // namespace merit::cli::gather
