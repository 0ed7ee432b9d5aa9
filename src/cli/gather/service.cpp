#include "cli/gather/service.hpp"

#include <array>
#include <cmath>
#include <ctime>
#include <thread>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "cli/gather/secrets.hpp"
#include "cli/gather/url.hpp"

namespace merit::cli::gather {
namespace {

using namespace std::chrono_literals;

constexpr int most_tries = 3;
constexpr int most_redirects = 5;
constexpr int not_modified = 304;
// A page of 100 releases describes every file of each.
constexpr std::size_t longest_reply = 128 << 20;

[[noreturn]] void refuse_reply(const std::string& fault) {
  throw Error(sqlstate::bad_text, fault, "Check that the service's \"url\" in the settings is that of its API.");
}

bool may_pass(const HttpReply& reply) {
  return reply.status >= 500 || (reply.failure != Failure::none && reply.failure != Failure::too_large);
}

} // namespace

const Json* Item::find(const char* path) const {
  const Json::json_pointer pointer(path);
  return value_ && value_->contains(pointer) && !value_->at(pointer).is_null() ? &value_->at(pointer) : nullptr;
}

std::string Item::text(const char* path) const {
  const Json* found = find(path);
  if (found == nullptr || found->is_structured()) {
    return "";
  }
  return found->is_string() ? found->get<std::string>() : found->dump();
}

std::int64_t Item::count(const char* path) const {
  const Json* found = find(path);
  const bool is_count = found != nullptr && found->is_number_unsigned() && found->get<std::uint64_t>() <= 1ULL << 32U;
  return is_count ? found->get<std::int64_t>() : 0;
}

std::vector<Item> Item::list(const char* path) const {
  const Json* found = find(path);
  if (found == nullptr || !found->is_array()) {
    refuse_reply("the reply has no list");
  }
  std::vector<Item> items;
  for (const Json& item : *found) {
    items.emplace_back(std::shared_ptr<const Json>(value_, &item));
  }
  return items;
}

std::string json_array(const std::vector<std::map<std::string, std::string>>& objects) {
  Json array = Json::array();
  for (const auto& object : objects) {
    Json& added = array.emplace_back(Json::object());
    for (auto [key, value] : object) {
      std::erase(value, '\0');
      hide_secrets(value); // again, since decoding may have spelt one
      if (!value.empty()) {
        added[key] = std::move(value);
      }
    }
  }
  return array.dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string utc_text(std::int64_t time) {
  const std::time_t seconds = time;
  std::tm parts{};
  std::array<char, 32> text{};
  return {text.data(), std::strftime(text.data(), text.size(), "%FT%TZ", gmtime_r(&seconds, &parts))};
}

Service::Service(std::string name, const Setting& settings, const std::string& default_url, Progress& progress)
    : base_url(settings["url"].base_url(default_url)), name_(std::move(name)),
      timeout_(std::lround(1000 * settings["timeout_seconds"].number(0.1, 3600, 30))),
      longest_wait_(settings["longest_wait_seconds"].number(0, 86400, 60)), progress_(progress) {}

Service::Answer Service::get(std::string url, const std::string& etag) {
  if (is_closed_) {
    throw ServiceClosed("");
  }
  HttpRequest request{.url = std::move(url), .headers = headers, .timeout = timeout_, .max_bytes = longest_reply};
  if (!etag.empty()) {
    request.headers.emplace_back("If-None-Match", etag);
  }
  HttpReply reply = fetch(request);
  for (int hops = 0; reply.status / 100 == 3 && reply.header("location"); ++hops) {
    const std::string location = reply.header("location").value_or("");
    const auto target = follow_within_origin(request.url, location);
    if (!target || hops == most_redirects) {
      refuse_reply(name_ + " redirects " + (target ? "in a circle" : "to another server, " + quote(location)));
    }
    request.url = *target;
    reply = fetch(request);
  }
  if (reply.status == not_modified && !etag.empty()) {
    return {std::move(reply), {}, request.url};
  }
  if (!reply.is_success()) {
    throw Error(sqlstate::not_ready, name_ + " failed: " + reply.summary(), advice(reply));
  }
  auto json = std::make_shared<const Json>(Json::parse(reply.body, nullptr, /*allow_exceptions=*/false));
  if (json->is_discarded()) {
    refuse_reply("the reply is not whole JSON: " + quote(reply.body));
  }
  return {std::move(reply), Item(std::move(json)), request.url};
}

HttpReply Service::fetch(const HttpRequest& request) {
  for (int tries = 1;; ++tries) {
    HttpReply reply = client_.fetch(request);
    const auto pause = pause_after(reply);
    if (pause && (*pause > longest_wait_ || tries == most_tries)) {
      close("takes no more requests for now. Run this again after " + utc_text(std::time(nullptr) + pause->count()) +
            ". " + advice(reply));
    }
    if (reply.status == 401) {
      close("refuses us: " + reply.summary() + ". " + advice(reply));
    }
    if (tries == most_tries && (reply.failure == Failure::unsent || reply.failure == Failure::refused)) {
      close("cannot be reached: " + reply.cause);
    }
    if (tries == most_tries || !(pause || may_pass(reply))) {
      return reply;
    }
    const auto wait = pause ? *pause : std::min<std::chrono::duration<double>>(tries * 2s, longest_wait_);
    progress_.show("Waiting " + spell(wait.count()) + " s for " + name_);
    std::this_thread::sleep_for(wait);
  }
}

std::optional<std::chrono::seconds> Service::pause_after(const HttpReply& reply) const {
  if (reply.status == 429) {
    return reply.retry_after().value_or(60s);
  }
  return reply.status == 403 || reply.status == 503 ? reply.retry_after() : std::nullopt;
}

void Service::close(const std::string& why) {
  is_closed_ = true;
  throw ServiceClosed(name_ + ' ' + why.substr(0, why.find_last_not_of(' ') + 1));
}

} // namespace merit::cli::gather
