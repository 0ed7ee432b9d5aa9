#include "cli/report/text.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include <md4c-html.h>

#include "cli/sha256.hpp"

namespace merit::cli::report {
namespace {

bool is_alphanumeric(char letter) { return (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'); }

// On Windows, whatever the extension.
bool names_a_device(std::string_view name) {
  return name == "con" || name == "prn" || name == "aux" || name == "nul" ||
         (name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) && name.back() <= '9');
}

} // namespace

std::string page_name(const std::string& slug) {
  constexpr std::size_t longest = 60;
  constexpr std::size_t hash_digits = 16;
  std::string name;
  for (const char letter : slug.substr(0, longest)) {
    if (is_alphanumeric(letter)) {
      name += letter;
    } else if (!name.empty() && name.back() != '-') {
      name += '-';
    }
  }
  if (name.ends_with('-')) {
    name.pop_back();
  }
  // No plain name has an underscore, so none can pass for another slug's.
  return (name == slug && !names_a_device(name)
              ? name
              : (name.empty() ? "subject" : name) + '_' + sha256(slug).substr(0, hash_digits)) +
         ".html";
}

std::string html_of(std::string_view markdown) {
  std::string html;
  const auto append = [](const MD_CHAR* text, MD_SIZE size, void* out) {
    static_cast<std::string*>(out)->append(text, size);
  };
  if (md_html(markdown.data(), static_cast<MD_SIZE>(markdown.size()), append, &html, MD_FLAG_TABLES | MD_FLAG_NOHTML,
              0) != 0) {
    throw std::runtime_error("could not render the methodology");
  }
  return html;
}

std::string label(std::string name) {
  std::ranges::replace(name, '_', ' ');
  for (const auto& [unit, spelled] : {std::pair{" usd", " (USD)"}, {" ms", " (ms)"}, {" url", ""}}) {
    if (name.ends_with(unit)) {
      name.replace(name.rfind(' '), std::string::npos, spelled);
    }
  }
  if (!name.empty() && name.front() >= 'a' && name.front() <= 'z') {
    name.front() = static_cast<char>(name.front() - 'a' + 'A');
  }
  return name;
}

std::string grouped(std::string digits) {
  for (std::size_t end = digits.size(); end > 3; end -= 3) {
    digits.insert(end - 3, 1, ',');
  }
  return digits;
}

std::string long_date(const std::string& moment) {
  constexpr std::array months{"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"};
  return std::to_string(std::stoi(moment.substr(8, 2))) + ' ' + months.at(std::stoul(moment.substr(5, 2)) - 1) + ' ' +
         moment.substr(0, 4);
}

bool is_web_address(std::string_view text) { return text.starts_with("https://") || text.starts_with("http://"); }

} // namespace merit::cli::report
