// How a site's rows are spread over pages, and how pages reach each other. Pages count from 0.
#pragma once

#include <algorithm>

#include "cli/report/templates.hpp"

namespace merit::cli::report {

constexpr std::size_t rows_per_page = 500;

constexpr std::size_t pages_for(std::size_t rows) {
  return std::max<std::size_t>(1, (rows + rows_per_page - 1) / rows_per_page);
}

// The way from a page to its board's folder.
inline std::string root_of(const std::string& path) { return path.find('/') == std::string::npos ? "" : "../"; }

// Empty for a single page.
template <class Path, class Label>
std::string pager(Templates& templates, std::size_t here, std::size_t pages, bool is_open, Path path, Label label) {
  if (pages == 1) {
    return "";
  }
  std::vector<Values> links(pages);
  for (std::size_t page = 0; page < pages; ++page) {
    links[page].text("href", path(page)).text("label", label(page)).set("is_here", page == here);
  }
  return templates.render("pager.html", Values()
                                            .text("number", std::to_string(here + 1))
                                            .text("count", std::to_string(pages))
                                            .text("previous", here > 0 ? path(here - 1) : "")
                                            .text("next", here + 1 < pages ? path(here + 1) : "")
                                            .set("is_open", is_open)
                                            .items("pages", std::move(links)));
}

} // namespace merit::cli::report
