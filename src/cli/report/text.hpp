// Text for a site.
#pragma once

#include <string>
#include <string_view>

namespace merit::cli::report {

// A name for the subject's page that no other slug has, and that is safe in any URL and file system.
std::string page_name(const std::string& slug);

// HTML in the Markdown stays text.
std::string html_of(std::string_view markdown);

// "cast_at" as "Cast at".
std::string label(std::string name);

// "1234567" as "1,234,567".
std::string grouped(std::string digits);

// "2026-05-01 10:00" as "1 May 2026".
std::string long_date(const std::string& moment);

bool is_web_address(std::string_view text);

} // namespace merit::cli::report
