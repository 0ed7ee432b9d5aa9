#include "methods/agent_pick/cli/route/roster.hpp"

#include <algorithm>
#include <cmath>
#include <condition_variable>

#include "base/slug.hpp"

namespace merit::cli::apis {

Roster::Roster(const gather::Setting& config, const client::Login& login, std::string schema)
    : link_(login, serve::Link::Use::reads), schema_(std::move(schema)),
      rank_interval_(std::lround(1000 * config["router"]["rank_seconds"].number(0.05, 86400, 10))) {
  for (const auto& [slug, subject] : config["subjects"].members()) {
    if (!subject["api"]) {
      continue;
    }
    if (link_.get().query("SELECT FROM " + schema_ + ".subject_at($1, 'infinity')", {slug}).rows() == 0) {
      subject.refuse("is not a subject of the board",
                     R"(The router adds none. Correct the slug, or add it with "merit benchmark" or "merit import".)");
    }
    upstreams_.emplace_back(slug, subject["api"]);
  }
  if (upstreams_.empty()) {
    config["subjects"].refuse(R"(has no subject with an "api")", R"("merit benchmark --help" shows one.)");
  }
  read_ranks();
  read_subjects();
}

std::jthread Roster::follow(std::function<void()> on_tick) {
  return std::jthread([this, tick = std::move(on_tick)](const std::stop_token& stop) {
    std::mutex own;
    std::unique_lock lock(own);
    std::condition_variable_any timer;
    const auto interval = std::min<std::chrono::milliseconds>(rank_interval_, std::chrono::seconds(1));
    for (auto ranked_at = Clock::now(); !timer.wait_for(lock, stop, interval, [&] { return stop.stop_requested(); });) {
      if (Clock::now() - ranked_at >= rank_interval_) {
        serve::fault_of([&] { read_ranks(); });
        ranked_at = Clock::now();
      }
      is_current_ = !serve::fault_of([&] { read_subjects(); });
      tick();
    }
  });
}

std::shared_ptr<const Roster::Lists> Roster::lists() const {
  const std::lock_guard lock(mutex_);
  return lists_;
}

void Roster::read_ranks() {
  const client::Result ranked =
      link_.get().prepared("SELECT subject, rank FROM " + schema_ + ".leaderboard WHERE rank IS NOT NULL");
  ranks_.clear();
  for (const client::Row row : ranked) {
    ranks_[row.text(0)] = row.integer(1);
  }
}

void Roster::read_subjects() {
  // No slug holds a line break.
  std::string slugs;
  for (const Upstream& upstream : upstreams_) {
    slugs.append(trim(upstream.slug)).append("\n");
  }
  slugs.pop_back();
  auto lists = std::make_shared<Lists>();
  for (const client::Row row : link_.get().prepared(
           "SELECT place - 1, known.slug, known.category FROM string_to_table($1, E'\\n') WITH ORDINALITY AS listed "
           "(slug, place), " +
               schema_ + ".subject_at(listed.slug, 'infinity') AS meant INNER JOIN " + schema_ +
               ".current_subjects AS known USING (id) WHERE NOT retired ORDER BY id, listed.slug <> known.slug, place",
           {slugs})) {
    const Entry entry{&upstreams_.at(static_cast<std::size_t>(row.integer(0))), row.text(1)};
    // After a merge, two of the file's subjects are one.
    const auto [named, is_new] = lists->by_subject.try_emplace(entry.slug, Entries{entry});
    lists->by_subject.try_emplace(to_slug(entry.upstream->slug), named->second);
    if (is_new) {
      lists->by_category[row.text(2)].push_back(entry);
    }
  }
  for (auto& [category, entries] : lists->by_category) {
    std::ranges::stable_sort(entries, {}, [&](const Entry& entry) {
      return ranks_.contains(entry.slug) ? ranks_.at(entry.slug) : INT64_MAX;
    });
  }
  const std::lock_guard lock(mutex_);
  lists_ = std::move(lists);
}

} // namespace merit::cli::apis
