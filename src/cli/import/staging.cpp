#include "cli/import/staging.hpp"

#include <filesystem>

#include <boost/algorithm/string/case_conv.hpp>
#include <boost/endian/conversion.hpp>
#include <utf8proc.h>

#include "base/slug.hpp"
#include "cli/import/dates.hpp"
#include "cli/import/numbers.hpp"
#include "cli/progress.hpp"

namespace merit::cli {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t send_size = 1U << 16U;
constexpr std::int64_t progress_step = 20'000;

// Binary, because the server logs the line that it was on when a text COPY fails or is cancelled.
class BinaryCopy {
public:
  BinaryCopy(Connection& connection, const std::string& table) : connection_(connection) {
    connection.query("COPY " + table + " FROM STDIN (FORMAT binary)");
  }

  void start_row(std::size_t cells) {
    if (buffer_.size() >= send_size) {
      send();
    }
    put(static_cast<std::int16_t>(cells));
  }

  void add(std::int64_t number) {
    put(std::int32_t{sizeof number});
    put(number);
  }

  // Empty is NULL.
  void add(std::string_view text) {
    put(text.empty() ? -1 : static_cast<std::int32_t>(text.size()));
    buffer_.append(text);
  }

  void finish() {
    put(std::int16_t{-1});
    send();
    connection_.end_data();
  }

private:
  template <class Integer> void put(Integer number) {
    boost::endian::native_to_big_inplace(number);
    buffer_.append(reinterpret_cast<const char*>(&number), sizeof number);
  }

  void send() {
    connection_.send_data(buffer_);
    buffer_.clear();
  }

  Connection& connection_;
  std::string buffer_{"PGCOPY\n\xFF\r\n\0\0\0\0\0\0\0\0\0"sv};
};

void require_text(std::string_view text) {
  for (std::string_view rest = text; !rest.empty();) {
    utf8proc_int32_t letter = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(rest.data()), std::ssize(rest), &letter);
    if (size < 0 || letter == 0) {
      throw Error(sqlstate::bad_text, quote(text) + (size < 0 ? " is not UTF-8" : " holds a zero byte"), encoding_hint);
    }
    rest.remove_prefix(static_cast<std::size_t>(size));
  }
}

// What databases and statistics programs write for no value. As text, each could be a name.
bool stands_for_nothing(std::string_view text) {
  return text == "NULL" || text == "null" || text == "\\N" || text == "NA" || text == "N/A" || text == "n/a";
}

bool is_json(const Input& input) {
  const std::string extension = boost::to_lower_copy(std::filesystem::path(input.name()).extension().string());
  if (extension == ".json" || extension == ".jsonl" || extension == ".ndjson") {
    return true;
  }
  const std::string_view head = trim(input.head());
  return (head.starts_with('{') || head.starts_with('[')) && extension != ".csv" && extension != ".tsv";
}

class Cleaner {
public:
  Cleaner(Connection& connection, const Arguments& arguments, const Columns& columns)
      : columns_(columns), times_(connection, arguments), dates_(times_), numbers_(arguments), constants_(arguments) {}

  // Empty for no value.
  std::string clean(const Record& record, std::size_t field) {
    try {
      const auto& constant = columns_.constant(field);
      return constant ? clean(record, field, {*constant}) : clean(record, field, record.cells[field]);
    } catch (const Error& error) {
      throw columns_.at(record.position, field, error);
    }
  }

  void finish() const {
    dates_.settle(columns_);
    numbers_.settle(columns_);
    constants_.settle(columns_);
  }

private:
  std::string clean(const Record& record, std::size_t place, const Cell& cell) {
    const Field& field = columns_.kind().fields[place];
    const std::string_view trimmed = trim(cell.text);
    if (trimmed.empty() || (field.type != "text" && stands_for_nothing(trimmed))) {
      if (field.is_required) {
        throw Error(sqlstate::null_value, "the value is missing", "Fill it in, or remove the row.");
      }
      return {};
    }
    require_text(cell.text);
    if (field.is_time()) {
      return columns_.constant(place) ? times_.for_server(trimmed) : dates_.for_server(record.position, place, trimmed);
    }
    Numbers& numbers = columns_.constant(place) ? constants_ : numbers_;
    return field.is_number() ? numbers.for_server(record, place, cell, field.is_whole()) : cell.text;
  }

  const Columns& columns_;
  Times times_;
  Dates dates_;
  Numbers numbers_;
  Numbers constants_; // what is typed says nothing of how the file was saved
};

} // namespace

Staged stage(Connection& connection, const Arguments& arguments, Input& input, Columns& columns) {
  const Kind& kind = columns.kind();
  Cleaner cleaner(connection, arguments, columns);
  std::string shape = "record bigint, line bigint, on_line bigint";
  for (std::size_t field = 0; field < kind.fields.size(); ++field) {
    shape.append(", ").append(staged_column(field)).append(" text");
  }
  connection.query(std::string("CREATE TEMPORARY TABLE ") + staging_table + " (" + shape + ") ON COMMIT DROP");

  Staged staged;
  std::optional<Position> first_undated;
  Progress progress;
  BinaryCopy copy(connection, staging_table);
  const RecordVisitor add = [&](const Record& record) {
    copy.start_row(3 + kind.fields.size());
    copy.add(++staged.records);
    copy.add(record.position.line);
    copy.add(record.position.on_line);
    for (std::size_t field = 0; field < kind.fields.size(); ++field) {
      const std::string text = cleaner.clean(record, field);
      staged.bytes += std::ssize(text);
      if (field == kind.event_time && text.empty()) {
        first_undated = first_undated.value_or(record.position);
      } else if (field == kind.event_time) {
        staged.is_dated = true;
      }
      copy.add(text);
    }
    if (staged.records % progress_step == 0) {
      progress.show("Reading: " + std::to_string(staged.records) + " rows");
    }
  };
  if (is_json(input)) {
    read_json(input, columns, add);
  } else {
    read_delimited(input, arguments, columns, add);
  }
  copy.finish();
  cleaner.finish();
  // Such a row is more likely a total or a slip than an event of this very moment.
  if (staged.is_dated && first_undated) {
    throw columns.at(*first_undated, kind.event_time,
                     {sqlstate::null_value, "the time is missing, though other rows have one",
                      "Fill it in, or import the rows without a time from a file of their own."});
  }
  return staged;
}

} // namespace merit::cli
