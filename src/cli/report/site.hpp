#pragma once

#include "cli/output_folder.hpp"
#include "cli/report/contents.hpp"

namespace merit::cli::report {

void write_site(const Contents& contents, const std::string& title, OutputFolder& folder);

} // namespace merit::cli::report
