#include "cli/gather/run.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "cli/input.hpp"

namespace merit::cli::gather {
namespace {

// One with no evidence of its own may still be mentioned in another's.
bool is_for_another_method(const Setting& subject, const std::vector<std::string>& evidence_keys) {
  const auto is_given = [&](const std::string& key) { return static_cast<bool>(subject[key]); };
  return std::ranges::none_of(evidence_keys, is_given) &&
         std::ranges::any_of(std::array{"github", "hacker_news", "clone", "api"}, is_given);
}

void add_subject(Run& run, const std::string& slug, const Setting& settings) {
  if (!settings["name"]) {
    settings.refuse("is not a subject of the board", "Correct the slug, or give it a \"name\" to have it added.");
  }
  const Setting category = settings["category"];
  const Connection::Parameters values{slug, settings["name"].text(),
                                      category ? std::optional(category.text()) : std::nullopt};
  try {
    run.connection.query("SELECT " + run.board.schema + ".add_subject($1, $2, $3)", values);
  } catch (const Error& error) {
    if (!run.connection.is_open()) {
      throw;
    }
    settings.refuse(std::string("cannot be added: ") + error.what(), error.hint());
  }
}

} // namespace

Options run_options(const Options& own) {
  Options all{{"config", "FILE", "the JSON file that says where the evidence is"},
              {"dry-run", nullptr, "say what is due, and store and pay for nothing"},
              encoding_option};
  all.insert(all.end(), own.begin(), own.end());
  return all;
}

Setting read_config(const Arguments& arguments) {
  const auto path = arguments.value("config");
  if (!path) {
    throw Error(sqlstate::bad_value, "--config FILE is missing", "The command's --help describes the file.");
  }
  Setting config = Setting::read(*path, arguments);
  config.allow_only({"subjects", "github", "hacker_news", "model", "benchmark", "router"});
  for (const auto& [slug, subject] : config["subjects"].members()) {
    subject.allow_only({"name", "category", "github", "tag_pattern", "hacker_news", "clone", "api"});
  }
  return config;
}

void require_method(const Board& board, const std::string& name, std::string_view method) {
  if (board.method != method) {
    throw Error(sqlstate::wrong_object, "board " + quote(name) + " has the method " + board.method,
                "This command is for boards of the method " + std::string(method) + '.');
  }
}

Run::Run(const Arguments& arguments, std::string_view method)
    : config(read_config(arguments)), connection(connect(arguments)), board(connection.board(arguments.operands[0])),
      is_dry(arguments.has("dry-run")) {
  if (!method.empty()) {
    require_method(board, arguments.operands[0], method);
  }
  // A step must see what another run committed before it let go of its claim.
  connection.query("SET default_transaction_isolation = 'read committed'");
}

void Run::subjects(const std::vector<std::string>& evidence_keys,
                   const std::function<void(const std::vector<Subject>&)>& take) {
  std::vector<Subject> listed;
  std::int64_t added = 0;
  std::set<std::int64_t> retired;
  for (const Row row : connection.query("SELECT id FROM " + board.schema + ".current_subjects WHERE retired")) {
    retired.insert(row.integer(0));
  }
  connection.query("BEGIN");
  for (const auto& [slug, settings] : config["subjects"].members()) {
    if (is_for_another_method(settings, evidence_keys)) {
      continue;
    }
    const Result known = connection.prepared("SELECT id FROM " + board.schema + ".subject_at($1, 'infinity')", {slug});
    if (known.rows() == 0) {
      add_subject(*this, slug, settings);
      ++added;
    }
    if (known.rows() == 0 || !retired.contains(known[0].integer(0))) {
      listed.push_back({slug, settings});
    }
  }
  take(listed);
  connection.query(is_dry ? "ROLLBACK" : "COMMIT");
  if (added > 0) {
    count("subjects added", added);
  }
}

bool Run::claim(const std::string& work) {
  return connection
      .prepared("SELECT pg_try_advisory_lock(hashtextextended($1, 0))", {"merit " + board.schema + work})[0]
      .is_true(0);
}

void Run::release(const std::string& work) {
  connection.prepared("SELECT pg_advisory_unlock(hashtextextended($1, 0))", {"merit " + board.schema + work});
}

void Run::count(const std::string& what, std::int64_t more) {
  const auto line = std::ranges::find(counts_, what, &decltype(counts_)::value_type::first);
  (line == counts_.end() ? counts_.emplace_back(what, 0) : *line).second += more;
}

void Run::warn(const std::string& message) {
  progress.show("");
  print_warning(message);
}

void Run::fail(const std::string& message) {
  warn(message);
  has_failed_ = true;
}

Exit Run::finish() {
  progress.show("");
  Table summary({{"", Table::Align::right}, {""}});
  for (const auto& [what, number] : counts_) {
    summary.add({std::to_string(number), what});
  }
  summary.print(std::cout);
  if (is_dry) {
    std::cout << "This was a dry run, and nothing was stored.\n";
  }
  return has_failed_ ? Exit::check_failed : Exit::success;
}

} // namespace merit::cli::gather
