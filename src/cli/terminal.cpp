#include "cli/terminal.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <utility>

#include <unistd.h>
#include <utf8proc.h>

#include "core/error.hpp"

namespace merit::cli {
namespace {

// Visits each character's bytes and code point, which is -1 for a byte that is not UTF-8.
template <class Visit> void each_character(std::string_view text, Visit visit) {
  while (!text.empty()) {
    utf8proc_int32_t letter = -1;
    const auto read =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &letter);
    const std::size_t length = read > 0 ? static_cast<std::size_t>(read) : 1;
    visit(text.substr(0, length), letter);
    text.remove_prefix(length);
  }
}

bool steers_terminal(utf8proc_int32_t letter) {
  const bool breaks_or_reorders = (letter >= 0x2028 && letter <= 0x202E) || (letter >= 0x2066 && letter <= 0x2069);
  return letter < 0 || breaks_or_reorders || utf8proc_category(letter) == UTF8PROC_CATEGORY_CC;
}

std::size_t width_of(const Text& text) {
  int width = 0;
  each_character(text.shown, [&](std::string_view, utf8proc_int32_t letter) { width += utf8proc_charwidth(letter); });
  return static_cast<std::size_t>(width);
}

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool has_colour(const std::ostream& out) {
  return is_terminal(out) && variable("NO_COLOR").empty() && variable("TERM") != "dumb";
}

void print_labelled(const Text& label, std::string_view message) {
  std::cout.flush();
  std::istringstream lines{std::string(message)};
  std::cerr << "merit: " << label << ' ';
  std::string_view indent;
  for (std::string line; std::getline(lines, line); indent = "       ") {
    std::cerr << indent << printable(line.substr(line.starts_with('\t') ? 1 : 0)) << '\n';
  }
}

} // namespace

std::string printable(std::string_view text) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string shown;
  each_character(text, [&](std::string_view bytes, utf8proc_int32_t letter) {
    if (!steers_terminal(letter)) {
      shown += bytes;
      return;
    }
    for (const char byte : bytes) {
      const auto code = static_cast<unsigned char>(byte);
      shown += {'\\', 'x', hex[code >> 4U], hex[code & 0xFU]};
    }
  });
  return shown;
}

bool is_terminal(const std::ostream& out) {
  static const bool output = isatty(STDOUT_FILENO) == 1;
  static const bool errors = isatty(STDERR_FILENO) == 1;
  return (&out == &std::cout && output) || (&out == &std::cerr && errors);
}

std::ostream& operator<<(std::ostream& out, const Text& text) {
  constexpr std::array codes{"0", "1", "2", "31", "32", "33"};
  if (text.style == Style::plain || !has_colour(out)) {
    return out << text.shown;
  }
  return out << "\033[" << codes.at(static_cast<std::size_t>(text.style)) << 'm' << text.shown << "\033[0m";
}

std::string fixed(double number, int decimals) {
  std::ostringstream digits;
  digits << std::fixed << std::setprecision(decimals) << number;
  return digits.str();
}

void print_error(const std::exception& error) {
  print_labelled({"error:", Style::red}, error.what());
  if (const auto* known = dynamic_cast<const Error*>(&error); known != nullptr && !known->hint().empty()) {
    print_labelled({"hint:", Style::bold}, known->hint());
  }
}

void print_warning(std::string_view message) { print_labelled({"warning:", Style::yellow}, message); }

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {
  if (std::ranges::any_of(columns_, [](const Column& column) { return !column.title.empty(); })) {
    rows_.emplace_back();
    for (const Column& column : columns_) {
      rows_.back().emplace_back(column.title, Style::bold);
    }
  }
}

void Table::print(std::ostream& out, std::string_view indent) const {
  std::vector<std::size_t> widths(columns_.size());
  for (const auto& row : rows_) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths.at(i) = std::max(widths.at(i), width_of(row[i]));
    }
  }
  for (const auto& row : rows_) {
    // Spaces wait for the next text, so that no line ends in them.
    std::size_t owed = 0;
    out << indent;
    for (std::size_t i = 0; i < row.size(); ++i) {
      const std::size_t slack = widths[i] - width_of(row[i]);
      const std::size_t before = columns_[i].align == Align::right ? slack : 0;
      owed += before;
      if (!row[i].shown.empty()) {
        out << std::string(std::exchange(owed, 0), ' ') << row[i];
      }
      owed += slack - before + 2;
    }
    out << '\n';
  }
}

} // namespace merit::cli
