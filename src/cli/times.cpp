#include "cli/times.hpp"

#include <algorithm>
#include <array>
#include <ctime>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>

#include "core/error.hpp"
#include "core/slug.hpp"

namespace merit::cli {
namespace {

constexpr std::string_view digits = "0123456789";
constexpr const char* example = "Write it as 2026-03-04, as 2026-03-04T10:00:00Z or as a Unix time.";

std::size_t leading_digits(std::string_view text) { return std::min(text.find_first_not_of(digits), text.size()); }

// The unit shows in the length. Other lengths are more likely a spreadsheet's day number, or a date.
std::string from_unix(std::string_view text, std::size_t whole) {
  constexpr std::array<std::size_t, 5> lengths{9, 10, 13, 16, 19};
  const std::string_view decimals = text.substr(std::min(whole + 1, text.size()));
  if (std::ranges::count(lengths, whole) == 0 || leading_digits(decimals) != decimals.size()) {
    throw Error(sqlstate::bad_time, "the number " + quote(text) + " is not a Unix time",
                std::string(example) + " In a spreadsheet, format the column as dates.");
  }
  const std::string_view seconds = text.substr(0, std::min<std::size_t>(whole, 10));
  const std::time_t moment = std::stoll(std::string(seconds));
  std::tm parts{};
  std::array<char, 32> written{};
  std::string time(written.data(), std::strftime(written.data(), written.size(), "%F %T.", gmtime_r(&moment, &parts)));
  return time.append(text.substr(seconds.size(), whole - seconds.size())).append(decimals).append("0+00");
}

bool names_month_and_year(std::string_view text) {
  constexpr std::array months{"jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"};
  const auto is_digit = [](char letter, char /*unused*/) { return letter >= '0' && letter <= '9'; };
  return std::search_n(text.begin(), text.end(), 4, '0', is_digit) != text.end() &&
         std::ranges::any_of(months, [&](const char* month) { return boost::icontains(text, month); });
}

} // namespace

Times::Times(Connection& connection, const Arguments& arguments) : has_order_(arguments.has("date-order")) {
  const std::string order = boost::to_lower_copy(arguments.value("date-order").value_or("mdy"));
  if (order != "dmy" && order != "mdy" && order != "ymd") {
    throw Error(sqlstate::bad_value, "--date-order cannot be " + quote(order), "It takes dmy, mdy or ymd.");
  }
  // Names alone: the server takes "+02:00" for two hours west.
  const auto zone = arguments.value("timezone");
  if (zone && connection.query("SELECT FROM pg_timezone_names WHERE lower(name) = lower($1)", {zone}).rows() == 0) {
    throw Error(sqlstate::bad_value, "unknown time zone " + quote(*zone), "Give a name such as Europe/Paris.");
  }
  connection.query("SELECT set_config('timezone', $1, TRUE), set_config('datestyle', $2, TRUE)",
                   {zone.value_or("UTC"), "ISO, " + order});
}

std::string Times::for_server(std::string_view text) const {
  text = trim(text);
  const auto first = text.find_first_of(digits);
  if (first == std::string_view::npos) {
    throw Error(sqlstate::bad_time, quote(text) + " is not a time", example);
  }
  const std::size_t run = leading_digits(text.substr(first));
  constexpr std::size_t compact_date = 8;
  if (first == 0 && (run == text.size() ? run != compact_date : run > 4 && (text[run] == '.' || text[run] == ','))) {
    return from_unix(text, run);
  }
  if (run < 4 && !has_order_ && !names_month_and_year(text)) {
    throw Error(sqlstate::bad_time, "the order of day, month and year in " + quote(text) + " is not known",
                "Give it with --date-order dmy, mdy or ymd.");
  }
  // People mean east by "UTC+2", and the server would go west.
  std::string time(text);
  if (const auto sign = time.find_last_of("+-"); sign != std::string::npos) {
    if (const auto before = text.substr(0, sign); before.ends_with("UTC") || before.ends_with("GMT")) {
      time.erase(sign - 3, 3);
    }
  }
  return time;
}

} // namespace merit::cli
