#include "methods/agent_pick/cli/route/router.hpp"

#include "base/slug.hpp"
#include "cli/gather/url.hpp"
#include "cli/serve/answers.hpp"
#include "cli/terminal.hpp"

namespace merit::cli::apis {
namespace {

using namespace serve;
using namespace std::chrono_literals;

Response come_back(Clock::time_point when) {
  Response response = refusal(429, "the API has asked for a pause", "Try again after the seconds in Retry-After.");
  response.headers.emplace_back("Retry-After",
                                std::to_string(std::max(1s, ceil<std::chrono::seconds>(when - Clock::now())).count()));
  return response;
}

// The API's own words are passed on only for a success or a fault of the query, and none of its headers but the type.
Response response_to(const Roster::Entry& entry, Attempt& attempt) {
  gather::HttpReply& reply = attempt.reply;
  Response response;
  if (reply.is_success() || (attempt.verdict == Verdict::bad_request && reply.status != 0)) {
    const std::string type = reply.header("content-type").value_or("");
    response = respond(reply.status, type.empty() || has_control_character(type) ? "application/octet-stream" : type,
                       std::move(reply.body));
  } else if (reply.status == 429) {
    response = come_back(entry.upstream->paused_until);
  } else {
    const char* fault = attempt.verdict == Verdict::failed ? (reply.is_unanswered ? " did not answer" : " failed")
                        : attempt.verdict == Verdict::bad_request ? " gave a reply that is too large"
                                                                  : " cannot be called by this router";
    response = refusal(reply.is_unanswered ? 504 : 502,
                       quote(entry.slug) + fault + (reply.status == 0 ? "" : ": " + attempt.fault()),
                       "Try again later, or try another API.");
  }
  response.headers.emplace_back("Merit-Subject", gather::url_escaped(entry.slug));
  return response;
}

// An API that is down could otherwise keep its failures out of the log for as long as it liked.
void note_pause_and_fault(Upstream& upstream, const Attempt& attempt) {
  const auto now = Clock::now();
  if (const auto pause = std::min<std::chrono::seconds>(attempt.pause(), attempt.is_evidence() ? 1min : 60min);
      pause > 0s) {
    upstream.paused_until = std::max(upstream.paused_until.load(), now + pause);
  }
  if ((attempt.verdict == Verdict::ours || attempt.lacks_place) && now >= upstream.quiet_until.load()) {
    upstream.quiet_until = now + 1min;
    print_warning(quote(upstream.slug) +
                  (attempt.lacks_place ? " is taken to have found nothing: " + attempt.fault()
                                       : " cannot be called (" + attempt.fault() + "), which is not held against it"));
  }
}

std::set<std::string> origins_of(const Roster& roster) {
  std::set<std::string> origins;
  for (const Upstream& upstream : roster.upstreams()) {
    origins.insert(upstream.api.origin);
  }
  return origins;
}

} // namespace

struct Router::Call {
  Reply reply;
  std::string query;
  Roster::Entries untried; // the first is being tried
  std::size_t attempts_left = 0;
  std::atomic<int> awaited = 2; // the key's check, and the API's reply
  std::string agent;
  Attempt attempt;
  std::optional<Response> best; // so far

  // False if no API is left that has not asked for a pause.
  bool skip_paused() {
    std::erase_if(untried,
                  [](const Roster::Entry& entry) { return entry.upstream->paused_until.load() > Clock::now(); });
    return !untried.empty();
  }
};

Router::Router(const Options& options, const Roster& roster)
    : roster_(roster), attempts_(options.attempts), limit_(options.daily_bad_calls),
      traces_(options.login, options.schema, options.max_calls), caller_(origins_of(roster)),
      keys_(options.login, options.schema, options.max_calls) {}

Router::~Router() {
  const std::lock_guard lock(mutex_);
  is_ending_ = true;
}

void Router::route(Order order, const Reply& reply) {
  const auto lists = roster_.lists();
  const auto& choices = order.subject ? lists->by_subject : lists->by_category;
  const auto chosen = choices.find(order.subject.value_or(order.category));
  if (chosen == choices.end()) {
    throw Error(not_found,
                order.subject ? "this router does not call " + quote(*order.subject)
                              : "this router has no API in the category " + quote(order.category),
                "Name a subject or a category that the router's keeper has set up, and that is not retired.");
  }
  const auto call = std::make_shared<Call>();
  call->reply = reply;
  call->query = std::move(order.query);
  call->attempts_left = attempts_;
  auto ready_at = Clock::time_point::max();
  for (const Roster::Entry& entry : chosen->second) {
    if (entry.upstream->api.can_take(call->query)) {
      call->untried.push_back(entry);
      ready_at = std::min(ready_at, entry.upstream->paused_until.load());
    }
  }
  if (call->untried.empty()) {
    throw Error(sqlstate::bad_value, "this query cannot be part of a path",
                R"(Leave out "." and ".." between slashes.)");
  }
  if (!call->skip_paused()) {
    reply(come_back(ready_at));
    return;
  }

  const bool starts_now = keys_.is_trusted(order.key_hash);
  if (starts_now) {
    send(call);
  }
  const auto on_granted = [this, call, starts_now](const std::string& agent) {
    ++calls_;
    call->agent = agent;
    if (!starts_now) {
      send(call);
    }
    settle_if_ready(call);
  };
  keys_.charge({std::move(order.key_hash), on_granted}, starts_now, reply);
}

void Router::send(const CallPointer& call) {
  const std::lock_guard lock(mutex_);
  if (!is_ending_) {
    Upstream& upstream = *call->untried.front().upstream;
    caller_.call(upstream.api, call->query, [this, call, &upstream](Attempt attempt) {
      note_pause_and_fault(upstream, attempt);
      call->attempt = std::move(attempt);
      settle_if_ready(call);
    });
  }
}

// A call whose key is refused never gets past this, so it has no trace and no answer from the API.
void Router::settle_if_ready(const CallPointer& call) {
  if (--call->awaited > 0) {
    return;
  }
  const Roster::Entry& entry = call->untried.front();
  if (call->attempt.is_evidence() && limit_.admits(call->agent, entry.slug, call->attempt)) {
    traces_.log(
        entry.slug, entry.upstream->api, call->attempt, [this, call] { answer_or_go_on(call); }, call->reply);
  } else {
    ++(call->attempt.is_evidence() ? past_limit_ : not_evidence_);
    answer_or_go_on(call);
  }
}

// Without results from any API, a success tells the agent most, and after it a fault of its own.
void Router::answer_or_go_on(const CallPointer& call) {
  const bool has_results = call->attempt.verdict == Verdict::answered;
  Response response = response_to(call->untried.front(), call->attempt);
  if (has_results || !call->best || response.status / 100 < call->best->status / 100) {
    call->best = std::move(response);
  }
  call->untried.erase(call->untried.begin());
  if (has_results || --call->attempts_left == 0 || !call->skip_paused()) {
    call->reply(std::move(*call->best));
  } else {
    call->awaited = 1;
    send(call);
  }
}

std::vector<Router::Count> Router::counts() const {
  return {{"merit_calls_total", "calls with a good key", calls_},
          {"merit_traces_total", "traces logged", traces_.logged},
          {"merit_commits_total", "commits that those shared", traces_.commits},
          {"merit_blameless_attempts_total", "attempts not logged, as the fault was not the API's", not_evidence_},
          {"merit_capped_attempts_total", "attempts not logged, past daily_bad_calls", past_limit_}};
}

} // namespace merit::cli::apis
