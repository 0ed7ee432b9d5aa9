#include "cli/serve/rows.hpp"

#include <set>

#include <nlohmann/json.hpp>
#include <strings.h>

#include "base/comma_list.hpp"
#include "base/printable.hpp"
#include "base/slug.hpp"
#include "cli/serve/answers.hpp"
#include "cli/sha256.hpp"

namespace merit::cli::serve {
namespace {

using nlohmann::json;

bool starts_in_any_case(const std::string& text, std::string_view start) {
  return strncasecmp(text.c_str(), start.data(), start.size()) == 0;
}

void require_type(const Request& request, const std::string& type) {
  if (!starts_in_any_case(request.header("content-type").value_or(""), type)) {
    throw Error(wrong_media_type, "the body's type is not " + type, "Send the header Content-Type: " + type + '.');
  }
}

json sender(const Request& request, const Endpoint& endpoint, const std::string& address) {
  if (!endpoint.scope) {
    if (request.body.size() > limits::small_body_bytes) {
      throw Error(too_large, "the body is too large",
                  "A visitor's can have " + std::to_string(limits::small_body_bytes) + " bytes.");
    }
    return {{"ip", address}, {"user_agent", printable(request.header("user-agent").value_or(""))}};
  }
  const std::string credentials = request.header("authorization").value_or("");
  constexpr std::string_view scheme = "Bearer ";
  if (!starts_in_any_case(credentials, scheme)) {
    throw Error(unauthorized, "the request has no key", "Send the header Authorization: Bearer KEY.");
  }
  return {{"key_hash", sha256(trim(std::string_view(credentials).substr(scheme.size())))}};
}

json parse_flat_object(const std::string& body) {
  const auto refuse = [](const std::string& fault) {
    return Error(sqlstate::bad_text, fault, "Send one JSON object, whose values are strings, numbers or booleans.");
  };
  constexpr std::size_t most_fields = 64;
  std::set<std::string> names;
  const auto check = [&](int depth, json::parse_event_t event, const json& value) {
    using Event = json::parse_event_t;
    if (event == Event::array_start || (event == Event::object_start && depth > 0) ||
        (event == Event::value && depth == 0)) {
      throw refuse("the body is not a flat JSON object");
    }
    if (event == Event::key && !names.insert(value.get<std::string>()).second) {
      throw refuse("field " + quote(value.get<std::string>()) + " is given twice");
    }
    if (names.size() > most_fields) {
      throw refuse("the body has too many fields");
    }
    return true;
  };
  try {
    return json::parse(body, check);
  } catch (const json::parse_error& fault) {
    throw refuse("the body is not valid JSON, at byte " + std::to_string(fault.byte));
  } catch (const json::out_of_range&) {
    throw refuse("a number in the body is too large");
  }
}

// A number will do for a string, as for a verdict of 1. A form has only strings, which the database converts.
void check_type(const Field& field, const json& value, bool is_form) {
  const bool fits = field.type == Field::Type::boolean
                        ? value.is_boolean()
                        : value.is_number() || (field.type == Field::Type::string && value.is_string());
  if (!fits && !is_form) {
    throw Error(sqlstate::bad_value, "field " + quote(field.name) + " cannot be a " + value.type_name(),
                field.type == Field::Type::string    ? "Give a string."
                : field.type == Field::Type::boolean ? "Give true or false."
                                                     : "Give a number.");
  }
  if (value.is_string()) {
    require_text(value.get_ref<const std::string&>());
  }
}

std::string checked_row(json fields, const Endpoint& endpoint, json row, bool is_form) {
  const auto hint = [&] { return "The fields are: " + comma_list(endpoint.fields, &Field::name) + '.'; };
  for (const auto& given : fields.items()) {
    if (std::ranges::count(endpoint.fields, given.key(), &Field::name) == 0) {
      throw Error(sqlstate::bad_value, "unknown field " + quote(given.key()), hint());
    }
  }
  for (const Field& field : endpoint.fields) {
    if (json& value = fields[field.name]; !value.is_null()) {
      check_type(field, value, is_form);
      row[field.name] = std::move(value);
    } else if (field.is_required) {
      throw Error(sqlstate::null_value, "field " + quote(field.name) + " is missing", hint());
    }
  }
  return row.dump();
}

} // namespace

std::string row_of_json(const Request& request, const Endpoint& endpoint, const std::string& address) {
  json row = sender(request, endpoint, address);
  require_type(request, "application/json");
  return checked_row(parse_flat_object(request.body), endpoint, std::move(row), false);
}

std::string row_of_form(const Request& request, const Endpoint& endpoint, const std::string& address) {
  json row = sender(request, endpoint, address);
  require_type(request, "application/x-www-form-urlencoded");
  return checked_row(parse_query(request.body), endpoint, std::move(row), true);
}

} // namespace merit::cli::serve
