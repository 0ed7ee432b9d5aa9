#include "cli/gather/secrets.hpp"

#include <algorithm>
#include <cstdlib>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/error.hpp"
#include "cli/gather/url.hpp"

namespace merit::cli::gather {
namespace {

// A placeholder such as "test" or "none" guards nothing, and hiding it would garble ordinary words.
constexpr std::size_t shortest_secret = 6;

// Longest first, since one may hold another.
struct LongerFirst {
  bool operator()(const std::string& a, const std::string& b) const {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  }
};

std::set<std::string, LongerFirst>& spellings() {
  static std::set<std::string, LongerFirst> known;
  return known;
}

} // namespace

std::optional<std::string> read_secret(const std::string& variable) {
  const char* value = std::getenv(variable.c_str());
  std::string secret = boost::trim_copy(std::string(value == nullptr ? "" : value));
  if (secret.empty()) {
    return std::nullopt;
  }
  if (std::ranges::any_of(secret, [](unsigned char byte) { return byte < ' '; })) {
    throw Error(sqlstate::bad_value, "the variable " + quote(variable) + " holds a line break or control character",
                "Set it to the key alone.");
  }
  if (secret.size() >= shortest_secret) {
    spellings().insert({secret, url_escaped(secret), boost::replace_all_copy(secret, "/", "\\/")});
  }
  return secret;
}

void hide_secrets(std::string& text) {
  for (const std::string& secret : spellings()) {
    if (text.find(secret) != std::string::npos) {
      boost::replace_all(text, secret, "[secret]");
    }
  }
}

} // namespace merit::cli::gather
