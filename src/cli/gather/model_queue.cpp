// A row is claimed from before it is read until its answer is committed, so two runs never pay for the same one.
//
// A failed call does not say whether its row or our settings caused it. So the row is only a suspect until another
// call succeeds. If none does, a harmless sample decides: when that fails too, the run stops and blames no row.
#include "cli/gather/model_queue.hpp"

#include <algorithm>
#include <thread>
#include <utility>

#include "cli/gather/call_window.hpp"

namespace merit::cli::gather {
namespace {

using Clock = CallWindow::Clock;
using Seconds = std::chrono::duration<double>;
using Kind = ModelReply::Kind;

constexpr std::int64_t sample_id = 0;
constexpr int most_tries = 3;
constexpr double default_max_calls = 1000;
constexpr Seconds shortest_pause{0.25};

bool is_bad_data(const Error& error) {
  return error.code().starts_with("22") || error.code().starts_with("54") || error.code() == sqlstate::unknown_subject;
}

class Worker {
public:
  Worker(const ModelQueue& queue, const Model& model, Run& run, const Arguments& arguments)
      : queue_(queue), model_(model), run_(run),
        max_calls_(static_cast<std::int64_t>(arguments.number("max-calls", 1, 1e9).value_or(default_max_calls))),
        // What another run retries meanwhile is not retried twice.
        retry_until_(arguments.has("retry") ? run.connection.query("SELECT statement_timestamp()")[0].text(0)
                                            : "-infinity") {}

  std::int64_t work() {
    list();
    if (run_.is_dry) {
      run_.count("waiting", std::ssize(waiting_));
      run_.count("calls would be made", std::min(max_calls_, std::ssize(waiting_)));
      return std::ssize(waiting_);
    }
    for (const std::string& line : {queue_.done, std::string("set aside")}) {
      run_.count(line, 0);
    }
    const std::string total = std::to_string(std::min(max_calls_, std::ssize(waiting_)));
    while (add_calls()) {
      run_.progress.show(std::to_string(stored_) + " of " + total + ' ' + queue_.done);
      examine(window_.take());
    }
    const std::int64_t left = std::ssize(waiting_) + std::ssize(suspects_);
    run_.count("still waiting", left);
    run_.count("calls", calls_);
    run_.count("tokens in", input_tokens_);
    run_.count("tokens out", output_tokens_);
    if (stop_) {
      run_.finish();
      throw Error(*stop_);
    }
    if (left > 0) {
      run_.warn("stopped at the cap of " + std::to_string(max_calls_) + " calls: run it again, or raise --max-calls");
    }
    return left;
  }

private:
  struct Suspect {
    std::int64_t id;
    ModelReply reply;
    Clock::time_point since; // a call that is sent after this and succeeds shows that the row is the cause
  };

  [[nodiscard]] std::string set_aside() const {
    return "SELECT row_id FROM " + run_.board.schema + ".set_aside WHERE asked = $1 AND failed_at > $2";
  }

  void list() {
    std::set<std::int64_t> aside;
    for (const Row row : run_.connection.query(set_aside(), {model_.name, retry_until_})) {
      aside.insert(row.integer(0));
    }
    for (const Row row : queue_.list()) {
      if (aside.contains(row.integer(0))) {
        run_.count("set aside before, which --retry asks for again");
      } else {
        waiting_.push_back(row.integer(0));
      }
    }
  }

  [[nodiscard]] bool may_ask() const {
    // As many are kept ready as are in flight, so that storing an answer delays no call.
    return !waiting_.empty() && calls_ + pending_ < max_calls_ &&
           static_cast<std::size_t>(pending_) + suspects_.size() < 2 * model_.parallel;
  }

  // False once there is nothing more to wait for.
  bool add_calls() {
    if (!stop_ && pending_ == 0 && (may_ask() || !suspects_.empty()) && Clock::now() < paused_until_) {
      run_.progress.show("waiting, as the model is busy");
      std::this_thread::sleep_until(paused_until_);
    }
    if (!stop_ && Clock::now() >= paused_until_) {
      while (may_ask()) {
        const std::int64_t id = waiting_.front();
        waiting_.pop_front();
        ask(id);
      }
      if (pending_ == 0 && !suspects_.empty()) {
        send(sample_id, queue_.sample);
      }
    }
    return pending_ > 0;
  }

  void ask(std::int64_t id) {
    const std::string key = std::to_string(id);
    if (run_.claim(" answer " + key)) {
      const Result row = queue_.read(key);
      if (row.rows() > 0 &&
          run_.connection.prepared(set_aside() + " AND row_id = $3", {model_.name, retry_until_, key}).rows() == 0) {
        names_[id] = row[0].text(0);
        send(id, row[0].text(1));
        return;
      }
      release(id);
    }
    run_.count("taken by another run, or withdrawn");
  }

  void send(std::int64_t id, const std::string& input) {
    window_.add(id, model_.request(input));
    ++pending_;
  }

  void release(std::int64_t id) {
    run_.release(" answer " + std::to_string(id));
    names_.erase(id);
  }

  // A row that met a busy model goes last, in case that row always does.
  void put_back(std::int64_t id, bool is_last = false) {
    if (id != sample_id) {
      release(id);
      waiting_.insert(is_last ? waiting_.end() : waiting_.begin(), id);
    }
  }

  void examine(const CallWindow::Ended& call) {
    --pending_;
    if (!call.reply) {
      put_back(call.id);
      return;
    }
    const ModelReply reply = model_.read(*call.reply);
    ++calls_;
    input_tokens_ += reply.input_tokens;
    output_tokens_ += reply.output_tokens;
    if (reply.kind == Kind::answer) {
      succeeded_at_ = std::max(succeeded_at_, call.sent_at);
      waited_ = {};
      tries_.erase(call.id);
      store(call.id, reply.text);
    } else if (reply.kind == Kind::busy) {
      pause(call.reply->retry_after().value_or(std::chrono::seconds(0)), call.sent_at, reply);
      put_back(call.id, /*is_last=*/true);
    } else if (call.id == sample_id && reply.kind == Kind::lost && ++tries_[sample_id] < most_tries) {
      pause({}, call.sent_at, reply);
    } else if (call.id == sample_id || reply.kind == Kind::our_fault) {
      stop(reply.text, reply.hint);
      put_back(call.id);
    } else {
      // The network or the credit can fail at any time. Settings that gave one good answer stay good.
      suspects_.push_back({call.id, reply, reply.kind == Kind::bad_answer ? Clock::time_point::min() : Clock::now()});
    }
    settle_suspects();
  }

  // Each pause without a success is as long as all before it. Calls that were in flight together count as one.
  void pause(Seconds asked, Clock::time_point sent_at, const ModelReply& reply) {
    const bool is_new = sent_at >= paused_at_;
    const Seconds length = is_new ? std::max({asked, waited_, shortest_pause}) : asked;
    if ((is_new ? waited_ + length : length) > model_.longest_wait) {
      stop(reply.text, "It would take a wait of more than model.longest_wait_seconds. Run this again later.");
      return;
    }
    if (is_new) {
      waited_ += length;
      paused_at_ = Clock::now();
    }
    paused_until_ = std::max(paused_until_, Clock::now() + std::chrono::ceil<Clock::duration>(length));
  }

  void stop(const std::string& cause, const std::string& hint) {
    if (!stop_) {
      stop_.emplace(sqlstate::not_ready, "the model at " + model_.url + " gave no answer: " + cause, hint);
    }
  }

  void store(std::int64_t id, const std::string& answer) {
    if (id == sample_id) {
      return;
    }
    try {
      queue_.store(std::to_string(id), answer);
      run_.count(queue_.done);
      ++stored_;
      release(id);
    } catch (const Error& error) {
      if (is_bad_data(error)) {
        blame(id, "invalid", error.what());
      } else {
        stop_ = stop_.value_or(error);
        put_back(id);
      }
    }
  }

  void settle_suspects() {
    for (Suspect& suspect : std::exchange(suspects_, {})) {
      if (stop_ || suspect.since >= succeeded_at_) {
        suspects_.push_back(std::move(suspect));
      } else if (suspect.reply.kind == Kind::lost && ++tries_[suspect.id] < most_tries) {
        put_back(suspect.id);
      } else {
        blame(suspect.id, suspect.reply.fault, suspect.reply.text);
      }
    }
  }

  void blame(std::int64_t id, const std::string& fault, const std::string& cause) {
    run_.connection.prepared("SELECT " + run_.board.schema + ".note_bad_answer($1, $2, $3)",
                             {model_.name, std::to_string(id), fault});
    run_.warn(names_[id] + " is set aside (" + fault + "): " + cause);
    run_.count("set aside");
    release(id);
  }

  const ModelQueue& queue_;
  const Model& model_;
  Run& run_;
  std::int64_t max_calls_;
  std::string retry_until_;

  std::deque<std::int64_t> waiting_;
  std::vector<Suspect> suspects_;
  std::map<std::int64_t, std::string> names_; // of the claimed rows
  std::map<std::int64_t, int> tries_;         // that got no reply
  std::int64_t pending_ = 0;                  // in the window
  std::int64_t calls_ = 0, stored_ = 0, input_tokens_ = 0, output_tokens_ = 0;
  Clock::time_point succeeded_at_ = Clock::time_point::min(); // when the latest call that got an answer was sent
  Clock::time_point paused_at_, paused_until_;
  Seconds waited_{};
  std::optional<Error> stop_;
  CallWindow window_{model_.parallel};
};

} // namespace

Options model_options(const Options& own) {
  Options all{{"max-calls", "N", "stop after this many calls to the model (default: 1000)"},
              {"retry", nullptr, "ask again for what was set aside"},
              {"prompt", nullptr, "print the model's instructions, and do nothing else"}};
  all.insert(all.end(), own.begin(), own.end());
  return run_options(all);
}

std::int64_t work_through(const ModelQueue& queue, const Model& model, Run& run, const Arguments& arguments) {
  const std::string is_closed =
      "SELECT current_setting('transaction_read_only')::boolean OR EXISTS (TABLE " + run.board.schema + ".mirror_of)";
  if (!run.is_dry && run.connection.query(is_closed)[0].is_true(0)) {
    throw Error(sqlstate::not_ready, "the board is a mirror, or its database is read-only",
                "No answer could be stored. Run this where the board takes evidence.");
  }
  return Worker(queue, model, run, arguments).work();
}

} // namespace merit::cli::gather
