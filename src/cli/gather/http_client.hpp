// The command's one HTTP client. It keeps connections open, follows no redirect, and speaks only HTTP and HTTPS.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace merit::cli::gather {

struct HttpRequest {
  std::string method = "GET";
  std::string url{};
  std::vector<std::pair<std::string, std::string>> headers{};
  std::string body{};
  std::chrono::milliseconds timeout = std::chrono::seconds(30);
  std::size_t max_bytes = 32 << 20; // of the reply's body, once it is decompressed
  bool may_use_proxy = true;        // the one that https_proxy and its like name
  bool only_connects = false;       // sends nothing, and succeeds with status 0
};

enum class Failure {
  none,
  unsent,    // no name, route, proxy or certificate: our own network may be the cause
  refused,   // the host answered that nothing listens
  timed_out, // after the request was sent
  cut_short, // the reply broke off, or was not HTTP
  too_large,
};

// No secret is in it, even if the server echoed one.
struct HttpReply {
  Failure failure = Failure::none;
  std::string cause;                          // of the failure, in words
  int status = 0;                             // 0 after any failure
  std::map<std::string, std::string> headers; // by name in lower case; repeated ones are joined by commas
  std::string body;
  double latency_ms = 0;      // up to the last byte, with any look-up of the name and any handshake
  bool is_unanswered = false; // the time ran out after the host's name was found, whether connected or not

  [[nodiscard]] bool is_success() const { return status >= 200 && status < 300; }
  [[nodiscard]] std::optional<std::string> header(const std::string& name) const;
  // What Retry-After asks for, whether in seconds or as a date.
  [[nodiscard]] std::optional<std::chrono::seconds> retry_after() const;
  // For a message: the cause of the failure, or the status and the start of the body.
  [[nodiscard]] std::string summary() const;
};

// Any thread may use it. Calls that are in flight when it is destroyed are dropped.
class HttpClient {
public:
  // It runs on the client's own thread, so it must not wait or throw. It may send.
  using Callback = std::function<void(HttpReply)>;

  HttpClient();
  ~HttpClient();

  void send(HttpRequest request, Callback on_reply);
  HttpReply fetch(HttpRequest request);

private:
  class Loop;
  std::unique_ptr<Loop> loop_;
};

} // namespace merit::cli::gather
