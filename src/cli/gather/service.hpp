// A service that answers GET with JSON, and may be slow, busy or away.
#pragma once

#include <cstdint>
#include <stdexcept>

#include "cli/gather/config.hpp"
#include "cli/gather/http_client.hpp"
#include "cli/progress.hpp"

namespace merit::cli::gather {

// A value in a reply. A path is a JSON pointer, such as "/user/login", and one that leads nowhere counts as null.
class Item {
public:
  Item() = default;
  explicit Item(std::shared_ptr<const Json> value) : value_(std::move(value)) {}

  [[nodiscard]] bool has(const char* path) const { return find(path) != nullptr; }
  // Of a string, a number or a boolean. Otherwise empty.
  [[nodiscard]] std::string text(const char* path) const;
  // 0 unless it is a whole number from 0 to 2^32.
  [[nodiscard]] std::int64_t count(const char* path) const;
  // Throws unless it is an array.
  [[nodiscard]] std::vector<Item> list(const char* path) const;

private:
  [[nodiscard]] const Json* find(const char* path) const;

  std::shared_ptr<const Json> value_;
};

// An array of objects. Empty values are left out, and so is the character NUL, which the server cannot store.
std::string json_array(const std::vector<std::map<std::string, std::string>>& objects);

// Seconds since 1970, as in 2026-05-01T10:00:00Z.
std::string utc_text(std::int64_t time);

// No more is asked of a service in this run. Only the first of these has a message.
struct ServiceClosed : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Service {
public:
  // Reads url, timeout_seconds and longest_wait_seconds.
  Service(std::string name, const Setting& settings, const std::string& default_url, Progress& progress);
  virtual ~Service() = default;

  struct Answer {
    HttpReply reply; // a success, or "not modified"
    Item json;
    std::string url; // after redirects, which stay within the origin
  };
  // Tries three times, and waits as long as it is asked to if that is short. Throws Error or ServiceClosed.
  Answer get(std::string url, const std::string& etag = "");

  const std::string base_url;

protected:
  // How long a reply asks us to stay away, if it is a refusal of that kind.
  [[nodiscard]] virtual std::optional<std::chrono::seconds> pause_after(const HttpReply& reply) const;
  // What to do about a refusal.
  [[nodiscard]] virtual std::string advice(const HttpReply& /*reply*/) const { return ""; }

  std::vector<std::pair<std::string, std::string>> headers;

private:
  HttpReply fetch(const HttpRequest& request);
  [[noreturn]] void close(const std::string& why);

  std::string name_;
  std::chrono::milliseconds timeout_;
  std::chrono::duration<double> longest_wait_;
  Progress& progress_;
  bool is_closed_ = false;
  HttpClient client_;
};

} // namespace merit::cli::gather
