// Numbers as spreadsheets of different countries write them.
#pragma once

#include <set>

#include "cli/import/records.hpp"

namespace merit::cli {

class Numbers {
public:
  // Reads --decimal.
  explicit Numbers(const Arguments& arguments);

  // With a decimal point, and without marks between thousands.
  std::string for_server(const Record& record, std::size_t field, const Cell& cell, bool is_whole);

  // "1,234" was read by the rows before it, or else as a fraction. Throws unless the whole file agrees.
  void settle(const Columns& columns) const;

private:
  struct Doubt {
    Position position;
    std::size_t field;
    std::string text;
    char separator;
  };

  char decimal_mark(const Record& record, std::size_t field, std::string_view text);

  std::optional<char> chosen_;
  std::map<char, Doubt> doubts_;
  std::set<char> proven_;
};

} // namespace merit::cli
