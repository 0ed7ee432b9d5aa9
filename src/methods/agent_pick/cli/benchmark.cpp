// merit benchmark
#include <condition_variable>
#include <deque>
#include <list>
#include <mutex>
#include <utility>

#include <utf8proc.h>

#include "cli/embedded.hpp"
#include "cli/gather/run.hpp"
#include "methods/agent_pick/call_checks.hpp"
#include "methods/agent_pick/cli/caller.hpp"

namespace merit::cli::apis {
namespace {

using namespace gather;
using Clock = std::chrono::steady_clock;

constexpr double usual_cap = 500;
constexpr std::chrono::seconds longest_wait{60};
// An outage of a moment, or a wrong setting, should not fail all of a week's queries.
constexpr int most_faults_in_a_row = 5;

// One API's work in this run. It has one call in flight at most.
struct Target {
  std::string slug;
  Api api;
  std::deque<std::string> due{};
  bool is_in_flight = false;
  Clock::time_point ready_at{};
  int faults_in_a_row = 0;
  bool has_had_results = false; // in any run, which shows that the settings can be right
  bool is_warned_of = false;
};

// As much as the log can hold, with U+FFFD for a zero byte and for one that is not UTF-8.
std::string storable(std::string_view body) {
  std::string text;
  while (!body.empty()) {
    utf8proc_int32_t letter = 0;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(body.data()), std::ssize(body), &letter);
    const std::size_t length = size > 0 ? static_cast<std::size_t>(size) : 1;
    const std::string_view piece = letter > 0 ? body.substr(0, length) : "\uFFFD";
    if (text.size() + piece.size() > longest_response) {
      break;
    }
    text += piece;
    body.remove_prefix(length);
  }
  return text;
}

class Benchmark {
public:
  explicit Benchmark(const Arguments& arguments)
      : calls_left_(static_cast<std::int64_t>(arguments.number("max-calls", 0, 1e9).value_or(usual_cap))),
        adds_starters_(arguments.has("starter-queries")), run_(arguments, "agent_pick") {
    run_.config["benchmark"].allow_only({"agent"});
    agent_ = checked_label("benchmark.agent", run_.config["benchmark"]["agent"].text("merit benchmark"));
  }

  Exit run() {
    run_.subjects({"api"}, [&](const std::vector<Subject>& subjects) { read_targets(subjects); });
    find_work();
    if (run_.is_dry) {
      estimate();
    } else {
      send_all();
    }
    const Exit status = run_.finish();
    if (cost_usd_ > 0) {
      std::cout << (run_.is_dry ? "The calls would cost $" : "The calls cost $") << cost_usd_ << ".\n";
    }
    return status;
  }

private:
  void read_targets(const std::vector<Subject>& subjects) {
    for (const Subject& subject : subjects) {
      if (subject.settings["api"]) {
        const Api api(subject.settings["api"]);
        origins_.insert(api.origin);
        if (api.is_benchmarked) {
          targets_.push_back({subject.slug, api});
        }
      }
    }
    if (origins_.empty()) {
      run_.config["subjects"].refuse(R"(has no subject with an "api" that is not retired)",
                                     "See the command's --help.");
    }
  }

  // In one transaction, so that a dry run can count the starter queries and leave them out again.
  void find_work() {
    Connection& database = run_.connection;
    const std::string& board = run_.board.schema;
    if (!run_.is_dry && !database
                             .query("SELECT has_function_privilege($1, 'EXECUTE')",
                                    {board + ".log_benchmark(text, text, text, text, float8, boolean)"})[0]
                             .is_true(0)) {
      throw Error(sqlstate::forbidden, "this role may not log runs", "It needs the level submit.");
    }
    database.query("BEGIN");
    if (adds_starters_) {
      run_.count("queries added", add_starter_queries());
    }
    if (database.query("SELECT FROM " + board + ".queries LIMIT 1").rows() == 0) {
      throw Error(sqlstate::not_ready, "the board has no queries",
                  R"(Give --starter-queries, or add your own with "merit import BOARD queries FILE".)");
    }
    const std::string find_subject = "SELECT id FROM " + board + ".subject_at($1, 'infinity')";
    const std::string work = "benchmark by " + agent_ + " of ";
    std::set<std::string> claimed;
    for (Target& target : targets_) {
      const Result known = database.prepared(find_subject, {target.slug});
      const std::string id = known.rows() > 0 ? known[0].text(0) : "0";
      if (known.rows() > 0 && !claimed.insert(id).second) {
        run_.warn(quote(target.slug) + " is left out: the file has that subject under another name too");
      } else if (!run_.is_dry && !run_.claim(work + id)) {
        run_.count("APIs left to another run");
      } else {
        read_due(target, id);
      }
    }
    database.query(run_.is_dry ? "ROLLBACK" : "COMMIT");
    run_.count("calls due", still_due());
  }

  std::int64_t add_starter_queries() {
    const std::string& board = run_.board.schema;
    return run_.connection
        .query("SELECT count(*) FILTER (WHERE " + board + R"(.add_query(key, text) = 'counted')
                FROM json_each($1), json_array_elements_text(value) AS starter (text)
                WHERE text NOT IN (SELECT query FROM )" +
                   board + ".queries)",
               {std::string(embedded("src/methods/agent_pick/cli/starter_queries.json"))})[0]
        .integer(0);
  }

  // Shuffled, so that neither a cap nor a query that is always refused keeps the same ones waiting.
  void read_due(Target& target, const std::string& id) {
    const std::string& board = run_.board.schema;
    const std::string is_done = R"(subject_id = $1 AND agent = $2
        AND ran_at >= date_trunc('week', statement_timestamp(), 'UTC')
        AND merit.stands(id, (SELECT ids FROM )" +
                                board + ".void_ids('benchmark_runs', NULL)))";
    const std::string due = "SELECT query FROM " + board + ".queries_for() WHERE query NOT IN (SELECT query FROM " +
                            board + ".benchmark_runs WHERE " + is_done + ") ORDER BY md5(query || now())";
    const std::string successes = "SELECT FROM " + board + ".benchmark_runs WHERE subject_id = $1 AND success LIMIT 1";
    target.has_had_results = run_.connection.prepared(successes, {id}).rows() > 0;
    for (const Row row : run_.connection.prepared(due, {id, agent_})) {
      if (target.api.can_take(row.text(0))) {
        target.due.push_back(row.text(0));
      } else {
        run_.warn(quote(target.slug) + " cannot take the query " + quote(row.text(0)) + " in its path");
      }
    }
  }

  [[nodiscard]] std::int64_t still_due() const {
    std::int64_t due = 0;
    for (const Target& target : targets_) {
      due += std::ssize(target.due);
    }
    return due;
  }

  // As if the APIs took turns.
  void estimate() {
    run_.count("calls within --max-calls", std::min(calls_left_, still_due()));
    while (calls_left_ > 0 && still_due() > 0) {
      for (Target& target : targets_) {
        if (!target.due.empty() && calls_left_-- > 0) {
          target.due.pop_front();
          cost_usd_ += target.api.price_usd.value_or(0);
        }
      }
    }
  }

  void send_all() {
    for (const char* line : {"calls made", "runs with results", "runs with none", "runs that failed"}) {
      run_.count(line, 0);
    }
    Caller caller(origins_);
    while (const auto wake_at = send_ready(caller)) {
      run_.progress.show(std::to_string(still_due()) + " calls to go");
      std::unique_lock lock(mutex_);
      has_ended_.wait_until(lock, *wake_at, [&] { return !ended_.empty(); });
      const auto ended = std::exchange(ended_, {});
      lock.unlock();
      for (const auto& [target, attempt] : ended) {
        settle(*target, attempt);
      }
    }
    if (still_due() > 0) {
      run_.warn("--max-calls is reached, and the rest is left for the next run");
    }
    run_.count("calls still due", left_due_ + still_due());
  }

  // When to look again, at the latest. Nothing once all is done.
  std::optional<Clock::time_point> send_ready(Caller& caller) {
    std::optional<Clock::time_point> wake_at;
    for (Target& target : targets_) {
      const bool has_more = !target.due.empty() && calls_left_ > 0;
      if (has_more && !target.is_in_flight && target.ready_at <= Clock::now()) {
        --calls_left_;
        target.is_in_flight = true;
        run_.count("calls made");
        caller.call(target.api, target.due.front(), [this, &target](Attempt attempt) {
          const std::lock_guard lock(mutex_);
          ended_.emplace_back(&target, std::move(attempt));
          has_ended_.notify_one();
        });
      }
      if (has_more || target.is_in_flight) {
        const auto next = target.is_in_flight ? Clock::now() + longest_wait : target.ready_at;
        wake_at = std::min(wake_at.value_or(next), next);
      }
    }
    return wake_at;
  }

  void settle(Target& target, const Attempt& attempt) {
    target.is_in_flight = false;
    target.ready_at = Clock::now() + attempt.pause();
    cost_usd_ += attempt.reply.is_success() ? target.api.price_usd.value_or(0) : 0;
    target.has_had_results = target.has_had_results || attempt.verdict == Verdict::answered;
    if (attempt.lacks_place && !target.has_had_results) {
      leave_query(target, attempt.fault() + ", and none has had yet. It was " + quote(attempt.reply.body));
    } else if (attempt.is_evidence()) {
      if (attempt.lacks_place && !std::exchange(target.is_warned_of, true)) {
        run_.warn(quote(target.slug) + " is taken to have found nothing: " + attempt.fault());
      }
      log(target, attempt);
    } else if (attempt.verdict == Verdict::bad_request) {
      leave_query(target, attempt.reply.summary());
    }
    const bool is_ours = attempt.verdict == Verdict::ours;
    const bool is_fault = !attempt.reply.is_success() || attempt.lacks_place;
    target.faults_in_a_row = is_fault ? target.faults_in_a_row + 1 : 0;
    if (!is_ours) {
      target.due.pop_front();
    }
    if (target.due.empty()) {
      return;
    }
    if (attempt.pause() > longest_wait) {
      leave_api(target, "asks for a pause of " + std::to_string(attempt.pause().count()) + " seconds");
    } else if (is_ours && attempt.reply.status != 429 && attempt.pause().count() == 0) {
      leave_api(target, "cannot be called (" + attempt.fault() + "), which is not held against it");
    } else if (target.faults_in_a_row >= most_faults_in_a_row) {
      leave_api(target,
                "gave no answer " + std::to_string(most_faults_in_a_row) + " times in a row (" + attempt.fault() + ')');
    }
  }

  // A reply without results is a failed run. It scores 1, and no judge is paid to say so.
  void log(const Target& target, const Attempt& attempt) {
    const bool is_success = attempt.verdict == Verdict::answered;
    try {
      run_.connection.prepared("SELECT " + run_.board.schema + ".log_benchmark($1, $2, $3, $4, $5, $6)",
                               {target.slug, agent_, target.due.front(),
                                attempt.reply.is_success() ? std::optional(storable(attempt.reply.body)) : std::nullopt,
                                spell(attempt.reply.latency_ms), is_success ? "t" : "f"});
      run_.count(is_success                          ? "runs with results"
                 : attempt.verdict == Verdict::empty ? "runs with none"
                                                     : "runs that failed");
    } catch (const Error& error) {
      if (error.code() != sqlstate::untranslatable) {
        throw;
      }
      leave_query(target, error.what());
    }
  }

  void leave_query(const Target& target, const std::string& reason) {
    run_.fail(quote(target.slug) + " has no run of " + quote(target.due.front()) + ": " + reason);
    ++left_due_;
  }

  void leave_api(Target& target, const std::string& reason) {
    run_.fail(quote(target.slug) + ' ' + reason + ". Its other queries are left for the next run");
    left_due_ += std::ssize(std::exchange(target.due, {}));
  }

  std::int64_t calls_left_;
  bool adds_starters_;
  Run run_;
  std::string agent_;
  std::set<std::string> origins_;
  std::list<Target> targets_;
  std::int64_t left_due_ = 0;
  double cost_usd_ = 0;
  std::mutex mutex_;
  std::condition_variable has_ended_;
  std::vector<std::pair<Target*, Attempt>> ended_;
};

const Registration registration({
    .name = "benchmark",
    .operands = "BOARD",
    .summary = "Send the week's queries to each API, and log the runs.",
    .details = "For a board of the method agent_pick. It sends each API the queries that it has not had this\n"
               "week, and exits. It needs the level submit, or curate to add subjects or queries. The file is:\n\n"
               "  {\"subjects\": {\"findly\": {\"name\": \"Findly\", \"api\": {\n"
               "    \"url\": \"https://findly.example/search?q={query}\",\n"
               "    \"headers\": {\"Authorization\": \"Bearer {env:FINDLY_KEY}\"},\n"
               "    \"results\": \"/hits\", \"price_usd\": 0.005}}}}\n\n"
               "A fault of your own key or network is not logged. It leaves the query due, and the exit status 1.\n",
    .examples = "  merit benchmark --config apis.json apis\n"
                "  merit benchmark --config apis.json --starter-queries --dry-run apis\n",
    .options = run_options({{"starter-queries", nullptr, "first add 100 queries in ten domains to the board"},
                            {"max-calls", "N", "the most calls in this run (default: 500)"}}),
    .connects = true,
    .run = [](const Arguments& arguments) { return Benchmark(arguments).run(); },
});

} // namespace
} // namespace merit::cli::apis
