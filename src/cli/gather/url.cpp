#include "cli/gather/url.hpp"

#include <memory>

#include <boost/algorithm/string/case_conv.hpp>
#include <curl/curl.h>

namespace merit::cli::gather {
namespace {

using CurlText = std::unique_ptr<char, decltype(&curl_free)>;

class Url {
public:
  // A relative reference is resolved against what was set before.
  bool set(const std::string& text) {
    return text.find('\0') == std::string::npos &&
           curl_url_set(parsed_.get(), CURLUPART_URL, text.c_str(), CURLU_DISALLOW_USER) == CURLUE_OK;
  }

  [[nodiscard]] std::string get(CURLUPart part, unsigned flags = 0) const {
    char* text = nullptr;
    curl_url_get(parsed_.get(), part, &text, flags);
    const CurlText owned(text, curl_free);
    return text == nullptr ? "" : text;
  }

private:
  std::unique_ptr<CURLU, decltype(&curl_url_cleanup)> parsed_{curl_url(), curl_url_cleanup};
};

} // namespace

std::string url_escaped(std::string_view text) {
  // libcurl takes a length of 0 to mean a C string.
  return text.empty()
             ? ""
             : CurlText(curl_easy_escape(nullptr, text.data(), static_cast<int>(text.size())), curl_free).get();
}

std::optional<std::string> origin_of(const std::string& url) {
  Url parsed;
  const std::string scheme = parsed.set(url) ? parsed.get(CURLUPART_SCHEME) : "";
  if (scheme != "http" && scheme != "https") {
    return std::nullopt;
  }
  return scheme + "://" + boost::to_lower_copy(parsed.get(CURLUPART_HOST)) + ':' +
         parsed.get(CURLUPART_PORT, CURLU_DEFAULT_PORT);
}

std::optional<std::string> follow_within_origin(const std::string& url, const std::string& reference) {
  Url parsed;
  if (!parsed.set(url) || !parsed.set(reference)) {
    return std::nullopt;
  }
  const std::string target = parsed.get(CURLUPART_URL);
  const auto origin = origin_of(target);
  return origin && origin == origin_of(url) ? std::optional(target) : std::nullopt;
}

} // namespace merit::cli::gather
