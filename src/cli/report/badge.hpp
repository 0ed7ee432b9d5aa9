// The small image of a subject's rank and score, for other sites to embed.
#pragma once

#include "cli/report/contents.hpp"

namespace merit::cli::report {

// As SVG. The title is the board's.
std::string badge_image(Contents& contents, const Subject& subject, const std::string& title, Templates& templates);

} // namespace merit::cli::report
