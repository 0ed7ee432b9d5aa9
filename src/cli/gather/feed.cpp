#include "cli/gather/feed.hpp"

#include <algorithm>
#include <cmath>

#include "cli/gather/service.hpp"

namespace merit::cli::gather {
namespace {

// As against a fault of the server, the connection or the role, which would strike any other entry too.
bool is_bad_entry(const Error& error) {
  return error.code().starts_with("22") || error.code() == sqlstate::over_limit || error.code() == sqlstate::rejected;
}

} // namespace

std::string json_of(std::span<const Entry> entries) {
  std::vector<std::map<std::string, std::string>> objects;
  for (const Entry& entry : entries) {
    objects.push_back(entry.fields);
  }
  return json_array(objects);
}

std::map<std::string, const Collector*>& Collector::all() {
  static std::map<std::string, const Collector*> by_method;
  return by_method;
}

Reading::Reading(Run& of_run, std::string name, double days, bool again)
    : run(of_run), is_again(again), name_(std::move(name)) {
  const Result stored =
      run.connection.prepared("SELECT extract(epoch FROM clock)::bigint, extract(epoch FROM read_from)::bigint, "
                              "extract(epoch FROM read_until)::bigint, etag FROM now() AS clock LEFT JOIN " +
                                  run.board.schema + ".feeds ON name = $1",
                              {name_});
  const Row row = stored[0];
  now = row.integer(0);
  const bool is_new = row.is_null(1) || row.is_null(2);
  const std::int64_t start = std::min<std::int64_t>(now - std::llround(days * 86400), is_new ? now : row.integer(1));
  position = is_new || is_again ? Position{start, start} : Position{row.integer(1), row.integer(2), row.text(3)};
}

void Reading::commit(const Intake& intake, std::span<const Entry> entries) {
  run.count(intake.noun + " added", 0);
  std::int64_t added = 0;
  commit([&] { added = store(intake, entries); });
  run.count(intake.noun + " added", added);
  added_ += added;
  run.progress.show(title + ": " + std::to_string(added_) + " added");
}

void Reading::commit(const std::function<void()>& write) {
  run.connection.query("BEGIN");
  try {
    write();
    run.connection.prepared("SELECT " + run.board.schema +
                                ".move_feed($1, to_timestamp($2), to_timestamp($3), nullif($4, ''))",
                            {name_, std::to_string(position.from), std::to_string(position.until), position.etag});
  } catch (const Error&) {
    if (run.connection.is_open()) {
      run.connection.query("ROLLBACK");
    }
    throw;
  }
  run.connection.query(run.is_dry ? "ROLLBACK" : "COMMIT");
}

// A batch that is refused is tried in halves.
std::int64_t Reading::store(const Intake& intake, std::span<const Entry> entries) {
  if (entries.empty()) {
    return 0;
  }
  Connection::Parameters parameters{json_of(entries)};
  parameters.insert(parameters.end(), intake.parameters.begin(), intake.parameters.end());
  run.connection.query("SAVEPOINT batch");
  try {
    const std::int64_t added = run.connection.prepared(intake.statement, parameters)[0].integer(0);
    run.connection.query("RELEASE batch");
    return added;
  } catch (const Error& error) {
    if (!is_bad_entry(error)) {
      throw;
    }
    run.connection.query("ROLLBACK TO batch");
    run.connection.query("RELEASE batch");
    if (entries.size() == 1) {
      run.warn(entries[0].label + " is left out: " + error.what());
      run.count(intake.noun + " refused");
      return 0;
    }
  }
  const std::int64_t added = store(intake, entries.first(entries.size() / 2));
  return added + store(intake, entries.subspan(entries.size() / 2));
}

} // namespace merit::cli::gather
