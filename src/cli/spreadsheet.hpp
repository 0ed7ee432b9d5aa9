// Cells of CSV that is meant for spreadsheets.
#pragma once

#include <string>
#include <string_view>

namespace merit::cli {

// Users' text as a cell. An apostrophe goes before what a spreadsheet would run as a formula. The
// quotes are always there, since some spreadsheets also split at semicolons and tabs.
inline std::string spreadsheet_cell(std::string_view text) {
  const auto first = text.find_first_not_of(' ');
  const bool is_formula =
      first != std::string_view::npos && std::string_view("=+-@\t\r\n").find(text[first]) != std::string_view::npos;
  std::string cell = is_formula ? "\"'" : "\"";
  for (const char letter : text) {
    cell.append(letter == '"' ? 2 : 1, letter);
  }
  return cell + '"';
}

} // namespace merit::cli
