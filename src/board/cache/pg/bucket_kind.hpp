#pragma once

#include <vector>

#include "board/cache/decay_terms.hpp"
#include "board/cache/pg/cache.hpp"

namespace merit::pg {

// A cache's buckets of one width, which hold either plain sums or the terms of decay_terms.hpp.
struct BucketKind {
  std::chrono::seconds width;
  bool for_decay = false;

  // As cache_buckets has it.
  [[nodiscard]] std::int32_t seconds() const {
    return static_cast<std::int32_t>(for_decay ? -width.count() : width.count());
  }

  [[nodiscard]] std::size_t sums_of(const Cache& cache) const {
    return for_decay ? width_in_terms(cache.width()) : cache.width();
  }

  // What a row adds to its cell. The result may lie in `room`.
  [[nodiscard]] std::span<const double> share(Moment at, std::span<const double> amounts, Cache::Amounts& room) const {
    if (!for_decay) {
      return amounts;
    }
    spread_into_terms(amounts, 2 * std::chrono::duration<double>(at - bucket_start(at, width)) / width - 1, room);
    return std::span(room).first(width_in_terms(amounts.size()));
  }
};

// From the widest. Terms take ten times the room of sums, so hours and minutes have none.
inline std::vector<BucketKind> decay_kinds_of(const Progress& progress) {
  std::vector<BucketKind> kinds;
  for (const auto width : widths_of(progress.long_windows)) {
    if (progress.for_decay && width >= std::chrono::days(1)) {
      kinds.push_back({width, true});
    }
  }
  return kinds;
}

inline std::vector<BucketKind> kinds_of(const Progress& progress) {
  std::vector<BucketKind> kinds = decay_kinds_of(progress);
  for (const auto width : widths_of(progress.long_windows)) {
    kinds.push_back({width});
  }
  return kinds;
}

} // namespace merit::pg
