#include "cli/gather/github.hpp"

#include <algorithm>
#include <ctime>

#include <boost/algorithm/string/predicate.hpp>
#include <curl/curl.h>

#include "cli/gather/url.hpp"

namespace merit::cli::gather {
namespace {

using namespace std::chrono_literals;

// GitHub's names are shorter.
constexpr std::size_t longest_name = 200;

bool is_name(std::string_view name) {
  const auto fits = [](unsigned char byte) { return std::isalnum(byte) || byte == '-' || byte == '_' || byte == '.'; };
  return name.find_first_not_of('.') != name.npos && name.size() <= longest_name && std::ranges::all_of(name, fits);
}

// People paste the address of its page, or of its clone.
std::string without_address(std::string text) {
  if (origin_of(text)) {
    text.erase(0, text.find('/', text.find("//") + 2) + 1);
    text.erase(text.find_last_not_of('/') + 1);
    text.resize(text.size() - (text.ends_with(".git") ? 4 : 0));
  }
  return text;
}

std::string host_of(const std::string& origin) {
  const std::size_t start = origin.find("//") + 2;
  return origin.substr(start, origin.rfind(':') - start);
}

// Otherwise a stranger's repository of the same name would be read. Any base may be a proxy for github.com.
bool is_served_by(const std::string& origin, const std::string& base_url) {
  const std::string host = host_of(origin);
  const std::string api = host_of(origin_of(base_url).value_or(origin));
  return host == "github.com" || host == "www.github.com" || host == api || "api." + host == api;
}

// From a header such as: <URL>; rel="prev", <URL>; rel="next"
std::optional<std::string> next_link(const std::string& links) {
  const std::size_t end = links.find(">; rel=\"next\"");
  const std::size_t start = end == std::string::npos ? end : links.rfind('<', end);
  return start == std::string::npos ? std::nullopt : std::optional(links.substr(start + 1, end - start - 1));
}

} // namespace

GitHub::GitHub(Run& run) : Service("GitHub", run.config["github"], "https://api.github.com", run.progress), run_(run) {
  run.config["github"].allow_only({"url", "token_env", "timeout_seconds", "longest_wait_seconds"});
  headers = {{"Accept", "application/vnd.github+json"}, {"X-GitHub-Api-Version", "2022-11-28"}};
  if (const auto token = run.config["github"]["token_env"].secret()) {
    headers.emplace_back("Authorization", "Bearer " + *token);
    has_token_ = true;
  }
}

std::vector<std::string> GitHub::repositories(const Setting& subject) const {
  std::vector<std::string> names;
  for (const Setting& given : subject["github"].items()) {
    if (const auto origin = origin_of(given.text()); origin && !is_served_by(*origin, base_url)) {
      given.refuse("is on another server than GitHub's \"url\"",
                   "For an Enterprise server, give that \"url\" at the top of the settings.");
    }
    const std::string name = without_address(given.text());
    const std::size_t slash = name.find('/');
    if (slash == std::string::npos || !is_name(name.substr(0, slash)) || !is_name(name.substr(slash + 1))) {
      given.refuse("is not the name of a repository", "Give its owner and name, such as \"acme/anvil\".");
    }
    names.push_back(name);
  }
  return names;
}

std::string GitHub::url_of(const std::string& repository, const std::string& list, const std::string& query) const {
  return base_url + "/repos/" + repository + '/' + list + '?' + query + "per_page=" + std::to_string(page_size);
}

GitHub::Page GitHub::page(const std::string& repository, const std::string& url, const std::string& etag) {
  const Answer answer = get(url, etag);
  if (answer.url != url && std::exchange(last_moved_, repository) != repository) {
    run_.warn(repository + " has moved. Put its new name in the settings, before another repository takes the old one");
  }
  if (!answer.reply.is_success()) {
    return {.is_unchanged = true};
  }
  Page page{.items = answer.json.list(""), .etag = answer.reply.header("etag").value_or("")};
  if (const auto link = next_link(answer.reply.header("link").value_or(""))) {
    page.next_url = follow_within_origin(answer.url, *link);
    if (!page.next_url) {
      throw Error(sqlstate::bad_value, "the next page is on another server, " + quote(*link),
                  "Give GitHub's \"url\" in the settings as GitHub itself spells it.");
    }
  }
  return page;
}

std::optional<std::chrono::seconds> GitHub::pause_after(const HttpReply& reply) const {
  if ((reply.status != 403 && reply.status != 429) || reply.retry_after()) {
    return Service::pause_after(reply);
  }
  if (reply.header("x-ratelimit-remaining") == "0") {
    const long reset = std::strtol(reply.header("x-ratelimit-reset").value_or("").c_str(), nullptr, 10);
    // By GitHub's clock, and in whole seconds.
    const std::time_t sent = curl_getdate(reply.header("date").value_or("").c_str(), nullptr);
    const std::chrono::seconds left(std::max(reset, 0L) - (sent >= 0 ? sent : std::time(nullptr)));
    return reset > 0 ? std::clamp<std::chrono::seconds>(left, 0s, 24h) + 1s : 60s;
  }
  // A secondary limit may say so in its message alone.
  return boost::icontains(reply.body, "rate limit") ? 60s : Service::pause_after(reply);
}

std::string GitHub::advice(const HttpReply& reply) const {
  if (reply.status == 404) {
    return "Check the repository's name. A private one needs a token that can read it.";
  }
  if (reply.status == 401 || reply.status == 403 || reply.status == 429) {
    if (!has_token_) {
      return "With a token, GitHub allows more: give \"token_env\" in the settings.";
    }
    return pause_after(reply) ? "" : "Check that the token has not expired, and may read the repository.";
  }
  return "";
}

} // namespace merit::cli::gather
