#include "cli/gather/secrets.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstdlib>
#include <set>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/error.hpp"

namespace merit::cli::gather {
namespace {

// A placeholder such as "test" or "none" guards nothing, and hiding it would garble ordinary words.
constexpr std::size_t shortest_secret = 6;
constexpr std::string_view mask = "[secret]";

// Longest first, since one may hold another.
struct LongerFirst {
  bool operator()(const std::string& a, const std::string& b) const {
    return a.size() != b.size() ? a.size() > b.size() : a < b;
  }
};

std::set<std::string, LongerFirst>& secrets() {
  static std::set<std::string, LongerFirst> known;
  return known;
}

bool is_plain(unsigned char byte) { return std::isalnum(byte) != 0; }

// How many bytes at the start of the text spell this one, as it is or escaped for a URL or JSON. 0 if none do.
std::size_t spelling_of(char byte, std::string_view text) {
  for (const std::string_view mark : {"%", "\\u00"}) {
    if (text.starts_with(mark) && text.size() >= mark.size() + 2) {
      const char* digits = text.data() + mark.size();
      unsigned char code = 0;
      if (std::from_chars(digits, digits + 2, code, 16).ptr == digits + 2 && static_cast<char>(code) == byte) {
        return mark.size() + 2;
      }
    }
  }
  if (text.starts_with('\\') && text.substr(1).starts_with(byte)) {
    return 2;
  }
  return text.starts_with(byte) ? 1 : 0;
}

std::size_t spelling_of(std::string_view secret, std::string_view text) {
  std::size_t length = 0;
  for (const char byte : secret) {
    const std::size_t more = spelling_of(byte, text.substr(length));
    if (more == 0) {
      return 0;
    }
    length += more;
  }
  return length;
}

// Encoders differ in which punctuation they escape, and how. They all leave letters and digits alone.
void hide_escaped(const std::string& secret, std::string& text) {
  const std::string_view start(secret.begin(), std::ranges::find_if_not(secret, is_plain));
  std::string hidden;
  std::size_t copied = 0;
  for (std::size_t at = text.find(start); at < text.size();) {
    const std::size_t length = spelling_of(secret, std::string_view(text).substr(at));
    if (length > 0) {
      hidden.append(text, copied, at - copied).append(mask);
      copied = at + length;
    }
    at = text.find(start, std::max(at + 1, copied));
  }
  if (copied > 0) {
    text = std::move(hidden.append(text, copied));
  }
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
    secrets().insert(secret);
  }
  return secret;
}

void hide_secrets(std::string& text) {
  for (const std::string& secret : secrets()) {
    if (text.find(secret) != std::string::npos) {
      boost::replace_all(text, secret, mask);
    }
    hide_escaped(secret, text);
  }
}

} // namespace merit::cli::gather
