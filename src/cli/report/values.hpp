// What the templates say of a subject. Mustache looks a missing key up in the enclosing section, so every key is
// always set.
#pragma once

#include <kainjow/mustache.hpp>

#include "cli/report/contents.hpp"

namespace merit::cli::report {

using kainjow::mustache::data;
using kainjow::mustache::list;
using kainjow::mustache::object;

// An empty string would count as true.
inline data unless_empty(const std::string& text) { return text.empty() ? data(false) : data(text); }

// For its row of the leaderboard.
object standing_values(const Contents& contents, const Subject& subject);

// For its own page: those, and its components, history and evidence.
object subject_values(const Contents& contents, const Subject& subject);

} // namespace merit::cli::report
