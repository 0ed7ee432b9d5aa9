#pragma once

#include <vector>

#include "board/cache/pg/bucket_kind.hpp"
#include "pg/memory.hpp"

namespace merit::pg {

// Adds facts to a cache's buckets, in batches of bounded size.
//
// A bucket is stored as parts, each at least twice the size of the next. New sums merge only with
// parts near their own size, so a few new rows do not rewrite a bucket of many keys.
class BucketWriter {
public:
  BucketWriter(const Cache& cache, std::vector<BucketKind> kinds) : cache_(cache), kinds_(std::move(kinds)) {}

  void add(const Fact& fact);
  void flush();

private:
  struct Entry {
    Moment at;
    std::int64_t key;
    std::size_t amounts;
  };

  void write_level(BucketKind kind);
  void write_buckets(BucketKind kind, std::span<const std::span<const Entry>> buckets);

  const Cache& cache_;
  std::vector<BucketKind> kinds_;
  std::pmr::vector<Entry> entries_{memory()};
  std::pmr::vector<double> amounts_{memory()};
};

} // namespace merit::pg
