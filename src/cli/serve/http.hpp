// Requests and responses, apart from the library that carries them.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace merit::cli::serve {

// docs/guides/serving.md states these.
namespace limits {
inline constexpr std::size_t header_bytes = 16 << 10;
inline constexpr std::size_t small_body_bytes = 16 << 10;
inline constexpr std::size_t body_bytes = 1 << 20;
inline constexpr std::size_t large_bodies = 64;
inline constexpr std::chrono::seconds answer_time{20};
} // namespace limits

struct Request {
  std::string method;
  std::string target;
  std::vector<std::pair<std::string, std::string>> headers; // with names in lower case
  std::string body;
  std::string peer; // the socket's address

  // Those of one name, joined by commas.
  [[nodiscard]] std::optional<std::string> header(std::string_view name) const {
    std::optional<std::string> joined;
    for (const auto& [given, value] : headers) {
      if (given == name) {
        joined = joined ? *joined + ',' + value : value;
      }
    }
    return joined;
  }
};

struct Response {
  int status = 200;
  std::vector<std::pair<const char*, std::string>> headers;
  std::shared_ptr<const std::string> body; // requests that shared a read share this too
};

// It may be called from any thread, once.
using Reply = std::function<void(Response)>;

Response respond(int status, std::string content_type, std::string body);

// {"error": ..., "hint": ...}
Response refusal(int status, const std::string& error, const std::string& hint);

} // namespace merit::cli::serve
