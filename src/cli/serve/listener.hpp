// The sockets: HTTP/1.1 on one thread, within the limits on connections, sizes and time.
#pragma once

#include "cli/serve/http.hpp"

namespace merit::cli::serve {

class Listener {
public:
  struct Options {
    std::string host; // a numeric address
    std::uint16_t port;
    std::size_t max_connections;
    std::chrono::milliseconds idle_time;    // between requests
    std::chrono::milliseconds request_time; // to send a whole request, or to take a whole response
    std::chrono::milliseconds answer_time = limits::answer_time;
  };
  using Handler = std::function<void(const Request&, const Reply&)>;

  // Throws if it cannot listen there.
  explicit Listener(const Options& options);
  ~Listener();

  [[nodiscard]] std::string url() const;
  // In Prometheus's text format. Only a handler may call it.
  [[nodiscard]] std::string metrics() const;

  // Returns after SIGTERM or SIGINT, once the requests that had begun are answered.
  void run(Handler handler);

  struct State;

private:
  std::unique_ptr<State> state_;
};

} // namespace merit::cli::serve
