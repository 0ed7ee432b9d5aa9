#include "cli/import/loader.hpp"

#include <algorithm>

#include <boost/algorithm/string/case_conv.hpp>

#include "base/slug.hpp"
#include "cli/import/statements.hpp"
#include "cli/progress.hpp"

namespace merit::cli {
namespace {

constexpr std::int64_t most_batch_rows = 50'000;
constexpr std::int64_t usual_batch_bytes = 4 << 20;

struct Failure {
  std::int64_t row;
  Error error;
};

bool is_about_data(const Error& error) {
  return error.code().starts_with("22") || error.code().starts_with("23") || error.code().starts_with("54");
}

class Loader {
public:
  Loader(Connection& connection, const Columns& columns)
      : connection_(connection), columns_(columns), kind_(columns.kind()) {}

  // Returns how many of the records are in the queue.
  std::int64_t enqueue(std::int64_t records) {
    connection_.query(create_queue(kind_));
    Counts counts;
    if (const auto error = attempt(enqueue_step(kind_), 1, records, counts)) {
      connection_.query(std::string("CREATE INDEX ON ") + staging_table + " (record)");
      for (std::size_t field = 0; field < kind_.fields.size(); ++field) {
        if (const auto failure = run(check_step(kind_, field), 1, records, counts)) {
          refuse(std::to_string(failure->row), field, failure->error);
        }
      }
      throw Error(*error);
    }
    connection_.query(std::string("CREATE INDEX ON ") + queue_table + " (place)");
    return counts["queued"];
  }

  void run_on_queue(const std::string& step, std::int64_t first, std::int64_t last, Counts& counts) {
    if (const auto failure = run(step, first, last, counts)) {
      refuse(std::string("(SELECT record FROM ") + queue_table + " WHERE place = " + std::to_string(failure->row) + ")",
             {}, failure->error);
    }
  }

private:
  // Returns an error that the data caused, and throws any other.
  std::optional<Error> attempt(const std::string& step, std::int64_t first, std::int64_t last, Counts& counts) {
    const Result rows = connection_.query("SELECT * FROM merit.import_step($1, $2, $3)",
                                          {step, std::to_string(first), std::to_string(last)});
    if (const Row end = rows[rows.rows() - 1]; rows.rows() > 0 && !end.is_null(2)) {
      const Error error = server_error(end.text(2), end.text(3), end.text(4), end.text(5));
      return is_about_data(error) ? std::optional(error) : throw Error(error);
    }
    for (const Row row : rows) {
      counts[row.text(0)] += row.integer(1);
    }
    return std::nullopt;
  }

  // Halves a range that fails, down to its first bad row.
  std::optional<Failure> run(const std::string& step, std::int64_t first, std::int64_t last, Counts& counts) {
    const auto error = attempt(step, first, last, counts);
    if (!error || first == last) {
      return error ? std::optional(Failure{first, *error}) : std::nullopt;
    }
    const std::int64_t middle = first + (last - first) / 2;
    const auto failure = run(step, first, middle, counts);
    return failure ? failure : run(step, middle + 1, last, counts);
  }

  // Intake's errors name the argument or quote its value. The earliest such mention is taken.
  [[nodiscard]] std::optional<std::size_t> blamed_field(const Row& staged, const std::string& message) const {
    std::string words = message;
    std::ranges::replace_if(
        words, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '_'; }, ' ');
    words = ' ' + words + ' ';
    std::optional<std::size_t> blamed;
    std::size_t earliest = std::string::npos;
    for (std::size_t field = 0; field < kind_.fields.size(); ++field) {
      std::string value = staged.text(static_cast<int>(field) + 3);
      if (kind_.fields[field].names_subjects && message.find(quote(value)) == std::string::npos) {
        value = boost::to_lower_copy(std::string(trim(value)));
      }
      const std::size_t mention = std::min(words.find(' ' + kind_.fields[field].name + ' '),
                                           value.empty() ? std::string::npos : message.find(quote(value)));
      if (mention < earliest) {
        earliest = mention;
        blamed = field;
      }
    }
    return blamed;
  }

  [[noreturn]] void refuse(const std::string& record, std::optional<std::size_t> field, const Error& error) {
    const Result staged =
        connection_.query(std::string("SELECT * FROM ") + staging_table + " WHERE record = " + record);
    field = field ? field : blamed_field(staged[0], error.what());
    throw columns_.at({staged[0].integer(1), staged[0].integer(2)}, field,
                      {error.code(), error.what(), hint_for(error, field)});
  }

  // The server's hint speaks of SQL.
  [[nodiscard]] std::string hint_for(const Error& error, std::optional<std::size_t> field) const {
    if (error.code() == sqlstate::unknown_subject && field && kind_.fields[*field].names_subjects) {
      return "Import the subjects first, or give --add-subjects.";
    }
    return error.hint();
  }

  Connection& connection_;
  const Columns& columns_;
  const Kind& kind_;
};

} // namespace

// So each import sees all that the last one stored, and no two deadlock.
void await_turn(Connection& connection, const Kind& kind) {
  Progress progress;
  progress.show("Waiting for another import");
  connection.query("SELECT pg_advisory_xact_lock('pg_class'::regclass::oid::integer, $1::regclass::oid::integer)",
                   {kind.schema + ".imported_rows"});
}

Loaded load(Connection& connection, const Columns& columns, const Staged& staged, bool add_subjects) {
  const Kind& kind = columns.kind();
  Progress progress;
  progress.show("Sorting " + std::to_string(staged.records) + " rows");
  Loader loader(connection, columns);
  const std::int64_t queued = loader.enqueue(staged.records);
  const std::int64_t row_bytes = 1 + staged.bytes / staged.records;
  const std::int64_t batch_rows = std::clamp<std::int64_t>(usual_batch_bytes / row_bytes, 1, most_batch_rows);

  Loaded loaded;
  Counts subjects;
  for (std::size_t field = 0; field < kind.fields.size(); ++field) {
    if (add_subjects && kind.fields[field].names_subjects) {
      loader.run_on_queue(add_subjects_step(kind, field), 1, queued, subjects);
    }
  }
  for (std::int64_t done = 0; done < queued; done += batch_rows) {
    progress.show("Importing: " + std::to_string(done) + " of " + std::to_string(queued) + " rows");
    loader.run_on_queue(offer_step(kind), done + 1, std::min(done + batch_rows, queued), loaded.outcomes);
  }
  if (!kind.final_check.empty() && queued > 0) {
    connection.query("SELECT " + kind.schema + "." + kind.final_check + "()");
  }
  loaded.added_subjects = subjects["added"];
  loaded.repeats = staged.records - queued;
  loaded.outcomes["duplicate"] += loaded.repeats;
  return loaded;
}

} // namespace merit::cli
