#include "methods/agent_pulse/cli/typed_labels.hpp"

#include <charconv>
#include <cmath>
#include <map>
#include <sstream>
#include <utility>

#include "base/comma_list.hpp"
#include "base/error.hpp"
#include "base/slug.hpp"
#include "methods/agent_pulse/mentions.hpp"

namespace merit::cli {
namespace {

constexpr const char* example =
    "Type a subject and its values, as in: anvil speed=-1 code=2. Or none, skip, back or quit.";

// The place of the choice that is typed in full, or else of the only one that starts so. Each has its spellings.
std::size_t choose(const char* what, const std::string& typed, const std::vector<std::vector<std::string>>& choices) {
  const std::string wanted = to_slug(typed);
  std::vector<std::size_t> whole, named, started;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (choices[i].front() == wanted) {
      whole.push_back(i);
    } else if (choices[i].back() == wanted) {
      named.push_back(i);
    } else if (choices[i].front().starts_with(wanted) || choices[i].back().starts_with(wanted)) {
      started.push_back(i);
    }
  }
  const auto& found = !whole.empty() ? whole : (!named.empty() ? named : started);
  if (found.empty()) {
    throw Error(sqlstate::bad_value, std::string("unknown ") + what + ' ' + quote(typed), "Type ? for the list.");
  }
  if (found.size() > 1) {
    throw Error(sqlstate::bad_value,
                quote(typed) + " could be " + comma_list(found, [&](std::size_t i) { return choices[i].front(); }),
                "Type more of it.");
  }
  return found.front();
}

double value_of(std::string_view text) {
  const std::string_view digits = text.substr(text.starts_with('+') && !text.starts_with("+-") ? 1 : 0);
  double value = 0;
  const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (fault != std::errc() || end != digits.data() + digits.size() || !(std::abs(value) <= strongest_value)) {
    throw Error(sqlstate::bad_value, quote(text) + " is not a number from -2 to 2", example);
  }
  return value;
}

} // namespace

std::string mentions_in(const std::string& line, const std::vector<LabelledSubject>& subjects) {
  std::vector<std::vector<std::string>> subject_names, dimensions;
  for (const LabelledSubject& subject : subjects) {
    // A name may be too long for a slug.
    subject_names.push_back(
        {subject.slug, subject.name.size() < longest_slug / 2 ? to_slug(subject.name) : subject.slug});
  }
  for (const std::string_view name : dimension_names) {
    dimensions.push_back({std::string(name)});
  }

  std::map<std::size_t, std::map<std::size_t, double>> values;
  std::optional<std::size_t> subject;
  std::string name;
  std::istringstream words(line);
  for (std::string word; words >> word;) {
    const std::size_t equals = word.find('=');
    if (equals == std::string::npos) {
      name += (name.empty() ? "" : " ") + word;
      continue;
    }
    if (!name.empty()) {
      subject = choose("subject", std::exchange(name, ""), subject_names);
    }
    if (!subject || equals == 0) {
      throw Error(sqlstate::bad_value,
                  quote(word) + " needs a subject before it, and a dimension before its =", example);
    }
    word.erase(word.find_last_not_of(",;") + 1);
    const std::size_t dimension = choose("dimension", word.substr(0, equals), dimensions);
    if (!values[*subject].emplace(dimension, value_of(word.substr(equals + 1))).second) {
      throw Error(sqlstate::bad_value, dimensions[dimension].front() + " is given twice for one subject", example);
    }
  }
  if (!name.empty()) {
    throw Error(sqlstate::bad_value, quote(name) + " has no value after it", example);
  }

  const auto spell_value = [&](const auto& value) {
    return '"' + dimensions[value.first].front() + "\": " + spell(value.second);
  };
  const auto spell_mention = [&](const auto& mention) {
    return R"({"subject": )" + subjects[mention.first].slug_as_json + R"(, "dimensions": {)" +
           comma_list(mention.second, spell_value) + "}}";
  };
  return '[' + comma_list(values, spell_mention) + ']';
}

} // namespace merit::cli
