// URLs, as libcurl reads them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace merit::cli::gather {

// For one segment of a path, or one value of a query.
std::string url_escaped(std::string_view text);

// "scheme://host:port" of an HTTP or HTTPS URL that has no user or password. Nothing for any other text.
std::optional<std::string> origin_of(const std::string& url);

// Where a link or redirect in the reply from `url` leads. Nothing if that is another origin.
std::optional<std::string> follow_within_origin(const std::string& url, const std::string& reference);

} // namespace merit::cli::gather
