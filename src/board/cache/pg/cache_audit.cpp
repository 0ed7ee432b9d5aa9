// Compares every bucket of a cache with the log.
#include <cmath>
#include <vector>

#include "board/cache/pg/bucket_kind.hpp"
#include "pg/call.hpp"
#include "pg/memory.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

// Takes one level's facts in time order, and checks each bucket when they have passed it.
class LevelAudit {
public:
  LevelAudit(const Cache& cache, BucketKind kind)
      : cache_(cache), kind_(kind), rest_(kind.sums_of(cache), memory()), scale_(kind.sums_of(cache), memory()),
        buckets_(" FROM " + cache.board().qualified("cache_buckets") + " WHERE cache = $1 AND seconds = $2") {}

  void add(const Fact& fact, std::int64_t key) {
    if (rest_.size() > 0 && bucket_start(fact.at, kind_.width) != bucket_start(first_, kind_.width)) {
      check_bucket();
    }
    if (rest_.size() == 0) {
      first_ = fact.at;
    }
    last_ = fact.at;
    Cache::Amounts room;
    const auto amounts = kind_.share(fact.at, fact.amounts, room);
    std::array<double, Tally::widest> negated;
    std::array<double, Tally::widest> sizes;
    for (std::size_t i = 0; i < amounts.size(); ++i) {
      negated[i] = -amounts[i];
      sizes[i] = std::abs(amounts[i]);
    }
    rest_.add(key, negated);
    scale_.add(key, sizes);
  }

  void finish() {
    if (rest_.size() > 0) {
      check_bucket();
    }
    select("SELECT count(DISTINCT starts_at)" + buckets_, {cache_.name(), kind_.seconds()},
           [&](const Row& row) { expect(row.get<std::int64_t>(0) == checked_, "a bucket with no rows behind it"); });
  }

private:
  void check_bucket() {
    bool covers_times = false;
    int parts = 0;
    select("SELECT first_at, last_at, cells" + buckets_ + " AND starts_at BETWEEN $3 AND $4 ORDER BY part",
           {cache_.name(), kind_.seconds(), bucket_start(first_, kind_.width), stored_start(first_, kind_.width)},
           [&](const Row& row) {
             if (parts++ == 0) {
               covers_times = row.get<Moment>(0) <= first_ && row.get<Moment>(1) >= last_;
             }
             rest_.add_packed(Cache::checked_cells(row.get<Bytes>(2)));
           });
    if (!covers_times || !is_nothing_left()) {
      expect(false, "the bucket at " + spell(stored_start(first_, kind_.width)));
    }
    ++checked_;
    rest_.clear();
    scale_.clear();
  }

  // Both tallies met their keys in the same order, so their cells line up.
  [[nodiscard]] bool is_nothing_left() const {
    const auto is_rounding = [](double rest, double scale) { return std::abs(rest) <= 1e-11 * scale; };
    bool nothing = rest_.size() == scale_.size();
    for (std::size_t cell = 0; nothing && cell < rest_.size(); ++cell) {
      nothing = std::ranges::equal(rest_.sums(cell), scale_.sums(cell), is_rounding);
    }
    return nothing;
  }

  void expect(bool sound, const std::string& what) const {
    if (!sound) {
      throw Error(sqlstate::corrupted,
                  "the cache differs from its log in " + what + " (" + std::to_string(kind_.width.count()) +
                      " seconds wide" + (kind_.for_decay ? ", for decay)" : ")"),
                  "Run the board's rebuild().");
    }
  }

  const Cache& cache_;
  BucketKind kind_;
  Tally rest_;
  Tally scale_;
  std::string buckets_;
  Moment first_;
  Moment last_;
  std::int64_t checked_ = 0;
};

} // namespace

MERIT_FUNCTION(merit_check_cache) {
  const QuerySettings settings(QuerySettings::Plans::by_index);
  const Cache cache(call.get<RelationId>(0).oid);
  const Progress progress = cache.progress();
  std::vector<LevelAudit> levels;
  const auto kinds = kinds_of(progress);
  levels.reserve(kinds.size());
  for (const BucketKind kind : kinds) {
    levels.emplace_back(cache, kind);
  }
  cache.each_fact_in(Window{Moment::min(), Moment::max()}, [&](const Fact& fact) {
    if (fact.key && !progress.backlog.holds(fact.id)) {
      for (LevelAudit& level : levels) {
        level.add(fact, *fact.key);
      }
    }
  });
  for (LevelAudit& level : levels) {
    level.finish();
  }
  return 0;
}
