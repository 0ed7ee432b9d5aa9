#include "cli/serve/workers.hpp"

#include <span>

#include "base/comma_list.hpp"
#include "cli/serve/answers.hpp"
#include "cli/serve/database.hpp"
#include "cli/serve/pages.hpp"

namespace merit::cli::serve {
namespace {

using WriteJob = Lane<Write>::Job;

template <class Jobs, class Work> void share(const Jobs& jobs, Work work) {
  Response response;
  if (const auto fault = fault_of([&] { response = tagged(work()); })) {
    response = refusal(*fault);
  }
  for (const auto& job : jobs) {
    job.reply(response);
  }
}

// The jobs have one endpoint, and go in as one statement. If one of them is at fault, nothing is stored, and each half
// is tried on its own. After a lost connection nobody knows what was stored, so nothing is tried again.
void commit(Link& link, std::span<WriteJob> jobs, Counters& counters) {
  const Write& first = jobs.front().task;
  std::vector<std::string> outcomes;
  const auto fault = fault_of([&] {
    client::Connection& connection = link.get();
    connection.set_unlogged(rows_setting,
                            '[' + comma_list(jobs, [](const WriteJob& job) { return job.task.row; }) + ']');
    for (const client::Row row : connection.prepared(first.board->endpoints.at(first.endpoint).statement)) {
      outcomes.push_back(row.text(0));
    }
    if (outcomes.size() != jobs.size()) {
      throw Error(not_found, "this board is no longer public", "");
    }
  });
  if (!fault) {
    ++counters.commits;
    counters.writes += jobs.size();
    for (std::size_t place = 0; place < jobs.size(); ++place) {
      jobs[place].reply(answer(jobs[place].task, outcomes[place]));
    }
  } else if (const bool is_deadlock = fault->code() == "40P01";
             jobs.size() > 1 && (status_of(*fault) != 503 || is_deadlock)) {
    commit(link, jobs.first(jobs.size() / 2), counters);
    commit(link, jobs.subspan(jobs.size() / 2), counters);
  } else {
    for (const WriteJob& job : jobs) {
      job.reply(job.task.back_page ? refusal_page(*fault, *job.task.back_page) : refusal(*fault));
    }
  }
}

} // namespace

Lane<Read>::Worker reader(const client::Login& login, Counters& counters) {
  return [&counters, link = std::make_shared<Link>(login, Link::Use::reads)](const auto& jobs) {
    ++counters.reads;
    counters.read_requests += jobs.size();
    share(jobs, [&] {
      const client::Result found = link->get().prepared(jobs.front().task.sql, jobs.front().task.parameters);
      if (found.rows() == 0 || found[0].is_null(0)) {
        throw Error(not_found, found.rows() == 0 ? "this board is no longer public" : "this subject is retired", "");
      }
      return respond(200, json_type, found[0].text(0));
    });
  };
}

Lane<PageRead>::Worker page_reader(const client::Login& login, const Catalog& catalog,
                                   const report::SiteOptions& site) {
  return [&catalog, link = std::make_shared<Link>(login, Link::Use::reads),
          renderer = std::make_shared<report::Renderer>(site)](const auto& jobs) {
    share(jobs, [&] { return render_page(*renderer, link->get(), catalog, jobs.front().task); });
  };
}

Lane<Write>::Worker writer(const client::Login& login, Counters& counters) {
  return [&counters, link = std::make_shared<Link>(login, Link::Use::writes)](std::vector<WriteJob>& jobs) {
    constexpr std::ptrdiff_t largest_batch = 256;
    for (auto first = jobs.begin(); first != jobs.end();) {
      const std::string endpoint = first->task.endpoint;
      const auto others =
          std::stable_partition(first, jobs.end(), [&](const WriteJob& job) { return job.task.endpoint == endpoint; });
      const auto last = first + std::min(others - first, largest_batch);
      commit(*link, {first, last}, counters);
      first = last;
    }
  };
}

} // namespace merit::cli::serve
