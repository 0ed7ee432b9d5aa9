#include "cli/import/kind.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/slug.hpp"

namespace merit::cli {

Kind::Kind(Connection& connection, const Board& board, const std::string& wanted) : schema(board.schema) {
  const Result kinds =
      connection.query("SELECT kind, quote_ident(intake), quote_ident(log), is_keyed, event_time, subjects_in, "
                       "quote_literal(subjects_path) FROM " +
                       schema + ".import_kinds ORDER BY kind");
  std::string known;
  int row = 0;
  for (; row < kinds.rows() && fold_name(kinds.text(row, 0)) != fold_name(wanted); ++row) {
    known.append(row == 0 ? "" : ", ").append(kinds.text(row, 0));
  }
  if (row == kinds.rows()) {
    throw Error(sqlstate::bad_value, "unknown kind " + quote(wanted), "This board can import: " + known + ".");
  }
  name = kinds.text(row, 0);
  intake = kinds.text(row, 1);
  log = kinds.text(row, 2);
  is_keyed = kinds.text(row, 3) == "t";
  subjects_path = kinds.text(row, 6);

  const Result columns = connection.query("SELECT name, type, is_required, default_value, is_array FROM " + schema +
                                              ".import_columns WHERE kind = $1 ORDER BY place",
                                          {name});
  if (columns.rows() == 0) {
    throw Error(sqlstate::wrong_object, "the board lacks its function " + intake, "Undo the change to the board.");
  }
  for (int i = 0; i < columns.rows(); ++i) {
    fields.push_back({std::string(columns.text(i, 0)), std::string(columns.text(i, 1)), columns.text(i, 2) == "t",
                      std::string(columns.text(i, 3))});
  }
  takes_arrays = columns.text(0, 4) == "t";
  event_time = find(kinds.text(row, 4));
  subjects_in = find(kinds.text(row, 5));
}

std::optional<std::size_t> Kind::find(std::string_view field) const {
  const auto found = std::ranges::find(fields, fold_name(field), [](const Field& one) { return fold_name(one.name); });
  return found == fields.end() ? std::nullopt : std::optional(static_cast<std::size_t>(found - fields.begin()));
}

std::string Kind::list_fields() const {
  std::string list;
  for (const Field& field : fields) {
    list.append(list.empty() ? "" : ", ").append(field.is_required ? field.name : "[" + field.name + "]");
  }
  return "The columns of " + name + " are: " + list + ".";
}

std::string fold_name(std::string_view name) {
  std::string folded;
  for (const char letter : trim(name)) {
    if (letter != ' ' && letter != '_' && letter != '-') {
      folded.push_back(letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter);
    }
  }
  return folded;
}

} // namespace merit::cli
