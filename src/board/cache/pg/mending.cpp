// An hour and its minutes are summed from the log, and each wider bucket from those of the next width.
// Buckets for decay are all summed from the log.
#include "board/cache/pg/mending.hpp"

#include <set>

#include "board/cache/pg/buckets.hpp"

namespace merit::pg {
namespace {

using Width = std::chrono::seconds;

constexpr const char* in_window = " WHERE cache = $1 AND seconds = $2 AND starts_at > $3 AND starts_at <= $4";

std::int32_t seconds_in(Width width) { return BucketKind{width}.seconds(); }

Window window_of(Moment start, Width width) { return {start - Span(1), start + width - Span(1)}; }

std::pmr::set<Moment> starts_of(std::span<const Moment> moments, Width width) {
  std::pmr::set<Moment> starts(memory());
  for (const Moment moment : moments) {
    starts.insert(bucket_start(clamped(moment), width));
  }
  return starts;
}

void drop(const Cache& cache, BucketKind kind, Window window) {
  execute("DELETE FROM " + cache.board().qualified("cache_buckets") + in_window,
          {cache.name(), kind.seconds(), window.since, window.until});
}

void sum_rows(const Cache& cache, const Backlog& backlog, const std::vector<BucketKind>& kinds,
              std::span<const Moment> moments) {
  std::pmr::vector<Window> runs(memory());
  for (const Moment start : starts_of(moments, kinds.front().width)) {
    if (const Window next = window_of(start, kinds.front().width); !runs.empty() && runs.back().until == next.since) {
      runs.back().until = next.until;
    } else {
      runs.push_back(next);
    }
  }
  BucketWriter buckets(cache, kinds);
  for (const Window run : runs) {
    const ScratchMemory scratch;
    for (const BucketKind kind : kinds) {
      drop(cache, kind, run);
    }
    cache.each_fact_in(run, [&](const Fact& fact) {
      if (!backlog.holds(fact.id)) {
        buckets.add(fact);
      }
    });
  }
  buckets.flush();
}

void sum_buckets(const Cache& cache, Moment start, Width width, Width narrower) {
  const ScratchMemory scratch;
  const std::string table = cache.board().qualified("cache_buckets");
  const Window window = window_of(start, width);
  Tally tally(cache.width(), memory());
  Moment first_at = Moment::max();
  Moment last_at = Moment::min();
  execute("SELECT first_at, last_at, cells FROM " + table + in_window + " ORDER BY starts_at, part",
          {cache.name(), seconds_in(narrower), window.since, window.until}, [&](const Row& row) {
            first_at = std::min(first_at, row.get<Moment>(0));
            last_at = std::max(last_at, row.get<Moment>(1));
            tally.add_packed(Cache::checked_cells(row.get<Bytes>(2)));
          });
  drop(cache, {width}, window);
  if (tally.size() > 0) {
    execute("INSERT INTO " + table +
                " (cache, seconds, starts_at, part, first_at, last_at, cells) VALUES ($1, $2, $3, 0, $4, $5, $6)",
            {cache.name(), seconds_in(width), stored_start(start, width), first_at, last_at,
             Value(BYTEAOID, Cache::cells_with_checksum(tally))});
  }
}

} // namespace

void mend_buckets(const Cache& cache, std::span<const Moment> moments) {
  const Progress progress = cache.progress();
  const auto widths = widths_of(progress.long_windows);
  if (progress.for_decay) {
    sum_rows(cache, progress.backlog, decay_kinds_of(progress), moments);
  }
  sum_rows(cache, progress.backlog, {{widths[widths.size() - 2]}, {widths.back()}}, moments);
  for (std::size_t level = widths.size() - 2; level-- > 0;) {
    for (const Moment start : starts_of(moments, widths[level])) {
      sum_buckets(cache, start, widths[level], widths[level + 1]);
    }
  }
}

} // namespace merit::pg
