#include "methods/agent_pick/cli/caller.hpp"

namespace merit::cli::apis {
namespace {

using namespace gather;

constexpr std::size_t most_witnesses = 4;

Verdict verdict_on(Failure failure) {
  switch (failure) {
  case Failure::refused:
  case Failure::cut_short:
    return Verdict::failed;
  case Failure::too_large:
    return Verdict::bad_request;
  default:
    return Verdict::ours;
  }
}

Verdict verdict_on(int status) {
  switch (status) {
  case 401:
  case 402:
  case 403:
  case 405:
  case 407:
  case 408:
  case 429:
  case 511:
    return Verdict::ours;
  default:
    // A redirect is not followed, so the URL in the settings is out of date.
    return status / 100 == 3 ? Verdict::ours : status / 100 == 4 ? Verdict::bad_request : Verdict::failed;
  }
}

Attempt assess(const Api& api, HttpReply reply) {
  if (reply.is_success()) {
    const std::optional<int> results = api.count_results(reply.body);
    return {std::move(reply), results > 0 ? Verdict::answered : Verdict::empty, results.value_or(0), !results};
  }
  const Verdict verdict = reply.failure == Failure::none ? verdict_on(reply.status) : verdict_on(reply.failure);
  return {std::move(reply), verdict};
}

bool is_loopback(const std::string& origin) {
  const std::string_view host = std::string_view(origin).substr(origin.find("//") + 2);
  return host.starts_with("127.") || host.starts_with("localhost:") || host.starts_with("[::1]");
}

} // namespace

std::chrono::seconds Attempt::pause() const {
  return reply.is_success() ? std::chrono::seconds(0)
                            : reply.retry_after().value_or(std::chrono::seconds(reply.status == 429 ? 1 : 0));
}

std::string Attempt::fault() const {
  if (lacks_place) {
    return R"(its reply has nothing where "results" points)";
  }
  return reply.failure == Failure::none ? "status " + std::to_string(reply.status) : reply.cause;
}

void Caller::call(const Api& api, std::string_view query, Callback on_verdict) {
  client_.send(api.request(query), [this, &api, then = std::move(on_verdict)](HttpReply reply) {
    if (reply.is_unanswered) {
      test_network(api.origin, {std::move(reply)}, then);
    } else {
      then(assess(api, std::move(reply)));
    }
  });
}

// Silence may be our own network's. It is the API's if its host, or another API's, takes a new connection now.
void Caller::test_network(const std::string& origin, Attempt unanswered, const Callback& on_verdict) {
  std::vector witnesses{origin};
  for (const std::string& other : origins_) {
    if (other != origin && witnesses.size() < most_witnesses && (is_loopback(origin) || !is_loopback(other))) {
      witnesses.push_back(other);
    }
  }
  // Only the client's thread touches these.
  const auto attempt = std::make_shared<Attempt>(std::move(unanswered));
  const auto awaited = std::make_shared<std::size_t>(witnesses.size());
  for (const std::string& witness : witnesses) {
    client_.send({.url = witness, .timeout = network_test_time, .may_use_proxy = false, .only_connects = true},
                 [=](const HttpReply& reply) {
                   const bool is_reached = reply.failure == Failure::none;
                   if (*awaited > 0 && (--*awaited == 0 || is_reached)) {
                     *awaited = 0;
                     attempt->verdict = is_reached ? Verdict::failed : Verdict::ours;
                     attempt->reply.cause += is_reached ? "" : ", and no API's host can be reached";
                     on_verdict(std::move(*attempt));
                   }
                 });
  }
}

} // namespace merit::cli::apis
