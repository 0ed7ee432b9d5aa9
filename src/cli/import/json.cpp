// JSON and JSON Lines, on nlohmann's event parser, so that a long array is never in memory.
#include <istream>

#include <nlohmann/json.hpp>

#include "cli/import/records.hpp"
#include "cli/terminal.hpp"

namespace merit::cli {
namespace {

using Json = nlohmann::json;

constexpr int deepest = 64;

// A member that is an object or an array becomes a cell of JSON text.
class Reader final : public Json::json_sax_t {
public:
  Reader(Input& input, Columns& columns, const RecordVisitor& visit)
      : input_(input), columns_(columns), visit_(visit) {}

  bool null() override { return scalar(depth_ > 1 ? "null" : ""); }
  bool boolean(bool value) override { return scalar(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) override { return scalar(std::to_string(value), true); }
  bool number_unsigned(std::uint64_t value) override { return scalar(std::to_string(value), true); }
  bool number_float(double /*value*/, const std::string& text) override { return scalar(text, true); }
  bool string(std::string& text) override { return scalar(depth_ > 1 ? Json(text).dump() : text); }
  bool binary(Json::binary_t& /*bytes*/) override { return false; }

  bool start_object(std::size_t /*size*/) override { return depth_ == 0 ? start_record() : open('{'); }
  bool end_object() override { return depth_ == 1 ? end_record() : close('}'); }
  bool end_array() override { return depth_ == 0 ? std::exchange(is_in_list_, false) : close(']'); }
  bool start_array(std::size_t /*size*/) override {
    return depth_ > 0 ? open('[') : !std::exchange(is_in_list_, true) || refuse_other();
  }

  bool key(std::string& name) override {
    if (depth_ > 1) {
      nest(Json(name).dump() + ':');
      return true;
    }
    fields_ = &columns_.meet(name);
    for (const std::size_t field : *fields_) {
      if (is_given_[field]) {
        throw columns_.at(record_.position, field, {sqlstate::bad_text, "the key is given twice", "Remove one."});
      }
      is_given_[field] = true;
    }
    return true;
  }

  bool parse_error(std::size_t /*byte*/, const std::string& /*token*/, const Json::exception& error) override {
    refuse("this is not valid JSON: " + json_fault(error.what()));
  }

private:
  bool start_record() {
    const Position last = record_.position;
    record_.position = {input_.line(), last.line == input_.line() ? last.on_line + 1 : 1};
    record_.cells.assign(columns_.kind().fields.size(), {});
    is_given_.assign(record_.cells.size(), false);
    depth_ = 1;
    return true;
  }

  bool end_record() {
    depth_ = 0;
    if (!std::exchange(has_records_, true)) {
      columns_.require_needed();
    }
    visit_(record_);
    input_.end_record();
    return true;
  }

  bool scalar(const std::string& text, bool is_number = false) {
    if (depth_ == 0) {
      return refuse_other();
    }
    if (depth_ > 1) {
      nest(text);
      return true;
    }
    for (const std::size_t field : *fields_) {
      record_.cells[field] = {text, is_number};
    }
    return true;
  }

  void nest(const std::string& text) {
    const bool is_first = nested_.empty() || nested_.back() == '[' || nested_.back() == '{' || nested_.back() == ':';
    nested_.append(is_first ? "" : ",").append(text);
  }

  bool open(char bracket) {
    if (++depth_ > deepest) {
      refuse("a value is nested more than " + std::to_string(deepest) + " deep");
    }
    nest({bracket});
    return true;
  }

  bool close(char bracket) {
    nested_.push_back(bracket);
    if (--depth_ > 1) {
      return true;
    }
    for (const std::size_t field : *fields_) {
      if (columns_.kind().fields[field].type != "jsonb") {
        throw columns_.at(record_.position, field,
                          {sqlstate::bad_value, quote(nested_) + " is not a single value", "Give text or a number."});
      }
    }
    return scalar(std::exchange(nested_, {}));
  }

  [[noreturn]] bool refuse_other() const { refuse("a record is not an object"); }

  [[noreturn]] void refuse(const std::string& fault) const {
    throw columns_.at(
        {input_.line()}, {},
        {sqlstate::bad_text, fault,
         "Give an array of objects, or one object a line. If the file is not UTF-8, give --encoding NAME."});
  }

  Input& input_;
  Columns& columns_;
  const RecordVisitor& visit_;
  Record record_;
  std::vector<bool> is_given_;
  const std::vector<std::size_t>* fields_ = nullptr;
  std::string nested_;
  int depth_ = 0;
  bool is_in_list_ = false;
  bool has_records_ = false;
};

} // namespace

void read_json(Input& input, Columns& columns, const RecordVisitor& visit) {
  std::istream stream(&input);
  stream.exceptions(std::ios::badbit);
  Reader reader(input, columns, visit);
  if ((stream >> std::ws).eof()) {
    print_warning(input.name() + " is empty");
  }
  while (!(stream >> std::ws).eof()) {
    Json::sax_parse(stream, &reader, Json::input_format_t::json, /*strict=*/false);
  }
}

} // namespace merit::cli
