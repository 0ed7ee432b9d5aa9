#include "cli/gather/config.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "cli/gather/secrets.hpp"
#include "cli/gather/url.hpp"
#include "cli/input.hpp"

namespace merit::cli::gather {
namespace {

constexpr int deepest = 64;

// The parser would keep the last of two equal keys, and follow any depth.
void check_shape(const std::string& text, const std::string& file) {
  std::vector<std::set<std::string>> keys;
  const auto check = [&](int depth, Json::parse_event_t event, const Json& value) {
    if (depth > deepest) {
      throw Error(sqlstate::over_limit, file + ": a value is nested more than " + std::to_string(deepest) + " deep",
                  "Flatten it.");
    }
    if (event == Json::parse_event_t::object_start) {
      keys.emplace_back();
    } else if (event == Json::parse_event_t::object_end) {
      keys.pop_back();
    } else if (event == Json::parse_event_t::key && !keys.back().insert(value.get<std::string>()).second) {
      throw Error(sqlstate::bad_text, file + ": the key " + quote(value.get<std::string>()) + " is given twice",
                  "Remove one.");
    }
    // With a callback, keeping objects takes time that grows with the square of their number.
    return event != Json::parse_event_t::object_end;
  };
  std::ignore = Json::parse(text, check, /*allow_exceptions=*/true, /*ignore_comments=*/true);
}

Json parse(Input& input) {
  const std::string text{std::istreambuf_iterator<char>(&input), {}};
  const char* hint = "Give one JSON object. If the file is not UTF-8, give --encoding NAME.";
  try {
    check_shape(text, input.name());
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::parse_error& error) {
    const auto line = 1 + std::ranges::count(std::string_view(text).substr(0, error.byte - 1), '\n');
    throw Error(sqlstate::bad_text,
                input.name() + ", line " + std::to_string(line) +
                    ": this is not valid JSON: " + json_fault(error.what()),
                hint);
  } catch (const Json::out_of_range&) {
    throw Error(sqlstate::out_of_range, input.name() + ": a number is too large", hint);
  }
}

bool is_variable_name(const std::string& name) {
  return name.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_") == std::string::npos;
}

} // namespace

Setting::Setting(std::shared_ptr<const Json> value, std::string file, std::string path)
    : value_(std::move(value)), file_(std::move(file)), path_(std::move(path)) {}

Setting Setting::read(const std::string& path, const Arguments& arguments) {
  Input input(path, arguments);
  return {std::make_shared<const Json>(parse(input)), input.name(), ""};
}

Setting Setting::child(const Json* value, const std::string& step) const {
  const bool is_given = value != nullptr && !value->is_null();
  return {{value_, is_given ? value : nullptr}, file_, path_ + step};
}

bool Setting::is_object() const { return *this && value_->is_object(); }

Setting Setting::operator[](const std::string& key) const {
  expect(!*this || value_->is_object(), "an object");
  return child(*this && value_->contains(key) ? &value_->at(key) : nullptr, (path_.empty() ? "" : ".") + key);
}

std::vector<std::pair<std::string, Setting>> Setting::members() const {
  std::vector<std::pair<std::string, Setting>> all;
  if (*this) {
    expect(value_->is_object(), "an object");
    for (const auto& [key, value] : value_->items()) {
      all.emplace_back(key, child(&value, (path_.empty() ? "" : ".") + key));
    }
  }
  return all;
}

std::vector<Setting> Setting::items() const {
  std::vector<Setting> all;
  if (*this && !value_->is_array()) {
    all.push_back(*this);
  } else if (*this) {
    for (const Json& item : *value_) {
      all.push_back(child(&item, '[' + std::to_string(all.size()) + ']'));
    }
  }
  return all;
}

void Setting::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const auto& [key, member] : members()) {
    if (std::ranges::find(keys, key) == keys.end()) {
      std::string known;
      for (const std::string_view allowed : keys) {
        known.append(known.empty() ? "" : ", ").append(allowed);
      }
      member.refuse("is not a setting", "The settings here are: " + known + '.');
    }
  }
}

const Json& Setting::json() const {
  if (!*this) {
    refuse("is missing", "Add it.");
  }
  return *value_;
}

std::string Setting::text(const std::optional<std::string>& otherwise) const {
  if (!*this && otherwise) {
    return *otherwise;
  }
  expect(json().is_string(), "text in double quotes");
  auto given = value_->get<std::string>();
  expect(!given.empty() && given.find('\0') == std::string::npos, "text that is not empty, and has no \\u0000");
  return given;
}

double Setting::number(double least, double most, std::optional<double> otherwise) const {
  if (!*this && otherwise) {
    return *otherwise;
  }
  expect(json().is_number() && value_->get<double>() >= least && value_->get<double>() <= most,
         "a number from " + spell(least) + " to " + spell(most));
  return value_->get<double>();
}

bool Setting::flag(bool otherwise) const {
  expect(!*this || value_->is_boolean(), "true or false");
  return *this ? value_->get<bool>() : otherwise;
}

std::string Setting::base_url(const std::optional<std::string>& otherwise) const {
  const std::string url = text(otherwise);
  expect(origin_of(url) && url.find_first_of("?#") == std::string::npos,
         "a URL that starts with https:// or http://, and has no password or query");
  return url.substr(0, url.find_last_not_of('/') + 1);
}

std::optional<std::string> Setting::secret() const {
  if (!*this) {
    return std::nullopt;
  }
  return secret_in(text(), "Put the key in an environment variable, and give that variable's name here.");
}

std::string Setting::secret_in(const std::string& variable, const std::string& hint) const {
  const auto value = read_secret(variable);
  if (!value) {
    // What is not spelt like a variable may be the key itself.
    refuse(is_variable_name(variable) ? "names the environment variable " + variable + ", which is not set"
                                      : "does not name an environment variable that is set",
           hint);
  }
  return *value;
}

// The value is not shown, in case it is a secret in the wrong place.
void Setting::expect(bool is_right, const std::string& wanted) const {
  if (!is_right) {
    refuse("must be " + wanted, "Correct the file.");
  }
}

void Setting::refuse(const std::string& fault, const std::string& hint) const {
  throw Error(sqlstate::bad_value, file_ + ": " + (path_.empty() ? "the whole file" : path_) + ' ' + fault, hint);
}

} // namespace merit::cli::gather
