#include "methods/agent_pick/cli/api.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include <nlohmann/json.hpp>
#include <strings.h>

#include "base/slug.hpp"
#include "cli/gather/url.hpp"
#include "methods/agent_pick/call_checks.hpp"

namespace merit::cli::apis {
namespace {

using namespace gather;
using Escape = std::string (*)(std::string_view);

constexpr std::string_view word_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";

std::string on_one_line(std::string_view text) {
  std::string line(text);
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return line;
}

// Secrets go in now, so that no query is ever searched for a placeholder.
std::vector<std::string> read_template(std::string_view text, Escape escape, const Setting& place) {
  constexpr std::string_view query = "{query}";
  constexpr std::string_view secret = "{env:";
  // Other tools' spellings would send their extra signs with every query.
  for (const std::string_view foreign : {"{{query}}", "${query}", "{{env:", "${env:"}) {
    if (text.find(foreign) != std::string_view::npos) {
      place.refuse("has " + std::string(foreign), "Write {query} or {env:NAME}, with single braces and no $.");
    }
  }
  std::vector<std::string> parts(1);
  while (!text.empty()) {
    std::size_t used = 1;
    if (text.starts_with(query)) {
      parts.emplace_back();
      used = query.size();
    } else if (text.starts_with(secret)) {
      const std::size_t end = text.find_first_not_of(word_letters, secret.size());
      if (end == std::string_view::npos || text[end] != '}') {
        place.refuse("has an {env: that no name and } follow", "Write {env:NAME}.");
      }
      parts.back() +=
          escape(place.secret_in(std::string(text.substr(secret.size(), end - secret.size())),
                                 "Put the key in an environment variable, and write {env:NAME} where it goes."));
      used = end + 1;
    } else {
      parts.back() += text.front();
    }
    text.remove_prefix(used);
  }
  return parts;
}

std::string filled(const std::vector<std::string>& parts, Escape escape, std::string_view query) {
  std::string text;
  for (const std::string& part : parts) {
    text.append(&part == parts.data() ? "" : escape(query)).append(part);
  }
  return text;
}

double count_of(const Json& value) {
  if (value.is_string()) {
    const std::string_view text = trim(value.get_ref<const std::string&>());
    std::int64_t number = 0;
    const auto [end, fault] = std::from_chars(text.data(), text.data() + text.size(), number);
    return text.empty() || (fault == std::errc() && end == text.data() + text.size()) ? static_cast<double>(number) : 1;
  }
  if (value.is_number()) {
    return value.get<double>();
  }
  return value.is_array() ? static_cast<double>(value.size()) : value.empty() || value == false ? 0 : 1;
}

} // namespace

std::string json_escaped(std::string_view text) {
  const std::string quoted = Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
  return quoted.substr(1, quoted.size() - 2);
}

Api::Api(const Setting& settings) {
  settings.allow_only(
      {"url", "method", "headers", "body", "results", "price_usd", "timeout_seconds", "max_bytes", "benchmark"});
  read_url(settings["url"]);
  const Setting body = settings["body"];
  method_ = settings["method"].text(body ? "POST" : "GET");
  if (method_ != "POST" && method_ != "PUT" && (method_ != "GET" || body)) {
    settings["method"].refuse("must be POST, PUT or, without a body, GET", "Correct the file.");
  }
  if (body) {
    if (!body.json().is_structured()) {
      body.refuse("must be a JSON object or array", R"(Write it as it is sent, such as {"q": "{query}"}.)");
    }
    body_ = read_template(body.json().dump(), json_escaped, body);
  }
  read_headers(settings["headers"]);
  if (url_.size() < 2 && body_.size() < 2 &&
      std::ranges::none_of(headers_, [](const auto& header) { return header.second.size() > 1; })) {
    settings.refuse("has no {query}", "Write it where the query goes: in the url, a header or the body.");
  }
  read_results(settings["results"]);
  if (settings["price_usd"]) {
    price_usd = settings["price_usd"].number(0, 1e6);
  }
  timeout = std::chrono::milliseconds(std::lround(1000 * settings["timeout_seconds"].number(0.01, 300, 10)));
  max_bytes_ = static_cast<std::size_t>(settings["max_bytes"].number(1, 32 << 20, longest_response));
  is_benchmarked = settings["benchmark"].flag(true);
}

void Api::read_url(const Setting& url) {
  url_ = read_template(url.text(), url_escaped, url);
  const auto origin_for = [&](const char* query) { return origin_of(filled(url_, url_escaped, query)); };
  origin = origin_for("1").value_or("");
  if (origin.empty() || url.text().find('#') != std::string::npos) {
    url.refuse("must be a URL that starts with https:// or http://, and has no password, space or #",
               "Correct the file.");
  }
  if (origin != origin_for("2")) {
    url.refuse("has {query} in its host or port", "Put it in the path, or after the question mark.");
  }
}

void Api::read_headers(const Setting& headers) {
  bool has_type = false;
  for (const auto& [name, value] : headers.members()) {
    if (name.empty() || name.find_first_not_of(word_letters) != std::string::npos ||
        has_control_character(value.text())) {
      headers.refuse("has a name or value that no header can have", "A name is one word, and a value is one line.");
    }
    headers_.emplace_back(name, read_template(value.text(), on_one_line, value));
    has_type = has_type || strcasecmp(name.c_str(), "content-type") == 0;
  }
  if (!body_.empty() && !has_type) {
    headers_.emplace_back("Content-Type", Template{"application/json"});
  }
}

void Api::read_results(const Setting& results) {
  if (results.json() != "text") {
    try {
      results_ = Json::json_pointer(results.json().get<std::string>()).to_string();
    } catch (const Json::exception&) {
      results.refuse(R"(must be a JSON Pointer, or "text")", R"(Write "/data/hits" for {"data": {"hits": [...]}}.)");
    }
  }
}

// Escaping leaves dots as they are, and some servers take an escaped slash for a real one.
bool Api::can_take(std::string_view query) const {
  if (url_.size() < 2 || url_.front().find('?') != std::string::npos) {
    return true;
  }
  std::string path = '/' + std::string(query) + '/';
  std::ranges::replace_if(
      path, [](char letter) { return letter == '\\' || letter == ';'; }, '/');
  return path.find("/../") == std::string::npos && path.find("/./") == std::string::npos;
}

HttpRequest Api::request(std::string_view query) const {
  HttpRequest request{.method = method_,
                      .url = filled(url_, url_escaped, query),
                      .body = filled(body_, json_escaped, query),
                      .timeout = timeout,
                      .max_bytes = max_bytes_,
                      .may_use_proxy = false}; // Its delays and faults would pass for the API's.
  for (const auto& [name, value] : headers_) {
    request.headers.emplace_back(name, filled(value, on_one_line, query));
  }
  return request;
}

std::optional<int> Api::count_results(const std::string& body) const {
  if (!results_) {
    return trim(body).empty() ? 0 : 1;
  }
  try {
    return static_cast<int>(std::clamp(count_of(Json::parse(body).at(Json::json_pointer(*results_))), 0.0, 1e9));
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

} // namespace merit::cli::apis
