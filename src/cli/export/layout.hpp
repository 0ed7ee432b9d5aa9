// Where things are in an export. docs/reference/formats.md describes them.
#pragma once

#include <cstdint>
#include <string>

namespace merit::cli::layout {

inline constexpr int format = 2;
inline constexpr const char* contents = "export.json";
inline constexpr const char* checksums = "SHA256SUMS";

// As the contents list it.
struct Publication {
  std::int64_t id;
  std::string digest;
};

inline std::string publication(std::int64_t id) { return "publications/" + std::to_string(id); }
inline std::string manifest(std::int64_t id) { return publication(id) + "/manifest.json"; }

// Not .tsv, which a spreadsheet would open: these hold users' text untouched. No file means no rows.
inline std::string sealed_rows(std::int64_t id, const std::string& log) {
  return publication(id) + '/' + log + ".copy";
}
inline std::string unsealed_rows(const std::string& log) { return "unsealed/" + log + ".copy"; }

inline std::string log_sheet(const std::string& log) { return "logs/" + log + ".csv"; }
inline std::string view_sheet(const std::string& view) { return "current/" + view + ".csv"; }

} // namespace merit::cli::layout
