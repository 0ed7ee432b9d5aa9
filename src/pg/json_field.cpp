#include "pg/json_field.hpp"

extern "C" {
#include <utils/numeric.h>
}

namespace merit::pg {
namespace {

std::string_view string_of(const JsonbValue& value) {
  return {value.val.string.val, static_cast<std::size_t>(value.val.string.len)};
}

bool is_plain_key(std::string_view key) {
  return !key.empty() && key.size() <= 63 && std::ranges::all_of(key, [](char letter) {
    return letter == '_' || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
  });
}

} // namespace

JsonField::JsonField(Jsonb* document, const char* noun) : key_(noun) {
  if (!call(JsonbExtractScalar, &document->root, &value_)) {
    value_.type = jbvBinary;
    value_.val.binary = {static_cast<int>(VARSIZE(document) - VARHDRSZ), &document->root};
  }
}

bool JsonField::is_array() const { return value_.type == jbvBinary && JsonContainerIsArray(value_.val.binary.data); }

JsonbContainer* JsonField::object() const {
  if (value_.type != jbvBinary || is_array()) {
    refuse_type("an object");
  }
  return value_.val.binary.data;
}

std::string_view JsonField::text() const {
  if (value_.type != jbvString) {
    refuse_type("a string");
  }
  return string_of(value_);
}

double JsonField::number(double least, double most) const {
  const auto expected = [&] { return "a number from " + merit::spell(least) + " to " + merit::spell(most); };
  if (!is_number()) {
    refuse_type(expected());
  }
  const double number = Sql<double>::from(
      call([this] { return DirectFunctionCall1(numeric_float8_no_overflow, PointerGetDatum(value_.val.numeric)); }));
  if (!(number >= least && number <= most)) {
    refuse(sqlstate::out_of_range, merit::spell(number) + " is not " + expected(), "Correct the value.");
  }
  return number;
}

void JsonField::for_each_member(const Visitor& visit) const {
  JsonbIterator* members = call(JsonbIteratorInit, object());
  JsonbValue key;
  JsonbValue value;
  const auto next = [&] {
    return JsonbIteratorNext(&members, &key, true) == WJB_KEY && JsonbIteratorNext(&members, &value, true) == WJB_VALUE;
  };
  call(JsonbIteratorNext, &members, &key, true);
  while (call(next)) {
    visit(JsonField(*this, value, string_of(key), -1));
  }
}

void JsonField::for_each_element(std::size_t most, const Visitor& visit) const {
  if (!is_array()) {
    refuse_type("an array");
  }
  const std::size_t size = JsonContainerSize(value_.val.binary.data);
  if (size > most) {
    refuse(sqlstate::over_limit, "an array of " + std::to_string(size) + " elements is too long",
           "Give at most " + std::to_string(most) + ".");
  }
  for (std::uint32_t index = 0; index < size; ++index) {
    check_for_interrupts();
    visit(JsonField(*this, *call(getIthJsonbValueFromContainer, value_.val.binary.data, index), {},
                    static_cast<int>(index)));
  }
}

JsonField JsonField::operator[](std::string_view key) const {
  JsonbValue value{};
  value.type = jbvNull;
  call(getKeyJsonValueFromContainer, object(), key.data(), static_cast<int>(key.size()), &value);
  return {*this, value, key, -1};
}

std::string JsonField::spelled() const {
  switch (value_.type) {
  case jbvString:
    return std::string(string_of(value_));
  case jbvNumeric:
    return call(numeric_normalize, value_.val.numeric);
  case jbvBool:
    return value_.val.boolean ? "true" : "false";
  default:
    return is_null() ? "null" : is_array() ? "an array" : "an object";
  }
}

std::string JsonField::path() const {
  if (parent_ == nullptr) {
    return "$";
  }
  if (index_ >= 0) {
    return parent_->path() + "[" + std::to_string(index_) + "]";
  }
  return parent_->path() + "." + (is_plain_key(key_) ? std::string(key_) : quote(key_));
}

std::string JsonField::place() const {
  const JsonField* top = this;
  int position = is_array() ? 0 : 1;
  for (; top->parent_ != nullptr; top = top->parent_) {
    position = std::max(top->index_, 0) + 1;
  }
  return (position > 0 ? std::string(top->key_) + " " + std::to_string(position) : "the batch") + ", " + path();
}

void JsonField::refuse(const char* code, const std::string& fault, const std::string& hint) const {
  throw Error(code, place() + ": " + fault, hint);
}

void JsonField::refuse_type(const std::string& expected) const {
  if (is_null()) {
    refuse(sqlstate::null_value, "the value is missing or null", "Give " + expected + ".");
  }
  const bool needs_quotes = value_.type == jbvString || spelled().size() > 40;
  refuse(sqlstate::bad_value, (needs_quotes ? quote(spelled()) : spelled()) + " is not " + expected,
         "Give " + expected + ".");
}

} // namespace merit::pg
