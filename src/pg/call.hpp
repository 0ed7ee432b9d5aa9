#pragma once

#include <initializer_list>

#include "pg/datum.hpp"

namespace merit::pg {

// A SQL function's arguments and result.
class Call {
public:
  explicit Call(FunctionCallInfo info) : info_(info) {}

  [[nodiscard]] FunctionCallInfo info() const { return info_; }
  [[nodiscard]] int size() const { return info_->nargs; }
  [[nodiscard]] bool is_null(int position) const { return info_->args[position].isnull; }
  [[nodiscard]] Datum datum(int position) const { return info_->args[position].value; }

  // An argument of a STRICT function.
  template <class T> [[nodiscard]] T get(int position) const { return Sql<T>::from(datum(position)); }

  // An argument that only the longer overloads of a STRICT function have.
  template <class T> [[nodiscard]] T get_or(int position, T absent) const {
    return position < size() ? get<T>(position) : absent;
  }

  template <class T> [[nodiscard]] std::optional<T> maybe(int position) const {
    return is_null(position) ? std::nullopt : std::optional(get<T>(position));
  }

  template <class T> [[nodiscard]] T required(int position, const char* name) const {
    if (is_null(position)) {
      refuse_null(name);
    }
    return get<T>(position);
  }

  [[nodiscard]] Datum result(const Value& value) const {
    info_->isnull = value.is_null;
    return value.datum;
  }

  // The result of a function with OUT parameters.
  [[nodiscard]] Datum record(std::initializer_list<Value> fields) const;

  [[noreturn]] static void refuse_null(std::string_view name);

private:
  FunctionCallInfo info_;
};

// The result of a set-returning function. Rows that differ from the declared columns are refused.
class ResultRows {
public:
  explicit ResultRows(Call call);

  [[nodiscard]] int width() const { return set_->setDesc->natts; }
  void add(std::span<const Value> row);
  void add(std::initializer_list<Value> row) { add(std::span(row.begin(), row.size())); }
  void add(TupleTableSlot* row);

private:
  ReturnSetInfo* set_;
  TupleDesc checked_ = nullptr;
};

} // namespace merit::pg
