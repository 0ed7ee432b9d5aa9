#pragma once

#include <string>

namespace merit::cli::gather {

// What a piece of HTML says, in UTF-8. Paragraphs are a blank line apart, and a link is its address.
std::string html_text(const std::string& html);

} // namespace merit::cli::gather
