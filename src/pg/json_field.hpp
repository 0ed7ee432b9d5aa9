// A value in a JSON document that knows its place there, so that an error can name it.
#pragma once

#include "pg/datum.hpp"

namespace merit::pg {

class JsonField {
public:
  using Visitor = std::function<void(const JsonField&)>;

  // The whole document. Errors call it, or each element if it is an array, `noun` and its position.
  JsonField(Jsonb* document, const char* noun);

  [[nodiscard]] bool is_null() const { return value_.type == jbvNull; }
  [[nodiscard]] bool is_number() const { return value_.type == jbvNumeric; }
  [[nodiscard]] bool is_array() const;
  [[nodiscard]] std::string_view key() const { return key_; }

  // Each of these refuses a value of another type. Text lives as long as the document.
  [[nodiscard]] std::string_view text() const;
  [[nodiscard]] double number(double least, double most) const;
  void for_each_member(const Visitor& visit) const;
  void for_each_element(std::size_t most, const Visitor& visit) const;

  // A member of this object, which is null if it is absent. It must not outlive this field.
  [[nodiscard]] JsonField operator[](std::string_view key) const;

  // A scalar as JSON spells it, without quotes.
  [[nodiscard]] std::string spelled() const;

  // Such as: report 3, $[2].mentions[0].subject
  [[nodiscard]] std::string place() const;

  // Raises "<place>: <fault>".
  [[noreturn]] void refuse(const char* code, const std::string& fault, const std::string& hint) const;

private:
  JsonField(const JsonField& parent, const JsonbValue& value, std::string_view key, int index)
      : value_(value), parent_(&parent), key_(key), index_(index) {}

  [[nodiscard]] JsonbContainer* object() const;
  [[nodiscard]] std::string path() const;
  [[noreturn]] void refuse_type(const std::string& expected) const;

  JsonbValue value_{};
  const JsonField* parent_ = nullptr;
  // For the document itself, the noun.
  std::string_view key_;
  // In an array; otherwise -1.
  int index_ = -1;
};

} // namespace merit::pg
