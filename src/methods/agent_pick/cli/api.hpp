// How one API is called, and where its replies have their results: a subject's "api" in the settings.
#pragma once

#include "cli/gather/config.hpp"
#include "cli/gather/http_client.hpp"

namespace merit::cli::apis {

// For use between double quotes.
std::string json_escaped(std::string_view text);

class Api {
public:
  // Reads the secrets that the settings name.
  explicit Api(const gather::Setting& settings);

  // False for a query that would lead out of the URL's path, as ".." does.
  [[nodiscard]] bool can_take(std::string_view query) const;
  [[nodiscard]] gather::HttpRequest request(std::string_view query) const;
  // Nothing if the body lacks the place, or is not JSON.
  [[nodiscard]] std::optional<int> count_results(const std::string& body) const;

  std::string origin;
  std::chrono::milliseconds timeout;
  std::optional<double> price_usd;
  bool is_benchmarked;

private:
  // The texts between which the query goes.
  using Template = std::vector<std::string>;

  void read_url(const gather::Setting& url);
  void read_headers(const gather::Setting& headers);
  void read_results(const gather::Setting& results);

  std::string method_;
  Template url_;
  std::vector<std::pair<std::string, Template>> headers_;
  Template body_;
  std::optional<std::string> results_; // a JSON Pointer, or nothing for the body as text
  std::size_t max_bytes_;
};

} // namespace merit::cli::apis
