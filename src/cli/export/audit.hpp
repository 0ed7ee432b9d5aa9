// Checking an export with no server.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace merit::cli {

// A row of a board's verify().
struct Finding {
  std::string item;
  bool ok;
  std::string detail;
};

// Damage is a finding. It throws only if the folder is not an export in a known format.
std::vector<Finding> audit_export(const std::string& path, const std::optional<std::string>& digest);

} // namespace merit::cli
