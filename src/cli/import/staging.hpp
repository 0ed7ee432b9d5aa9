// The first half of an import: the file's cells go into a temporary table, as text.
#pragma once

#include "cli/import/records.hpp"

namespace merit::cli {

// It has the columns record (from 1), line and on_line, then one for each field.
inline constexpr const char* staging_table = "pg_temp.merit_staged";
inline std::string staged_column(std::size_t field) { return "c" + std::to_string(field); }

struct Staged {
  std::int64_t records = 0;
  std::int64_t bytes = 0;
  bool is_dated = false;
};

Staged stage(Connection& connection, const Arguments& arguments, Input& input, Columns& columns);

} // namespace merit::cli
