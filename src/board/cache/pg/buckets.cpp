#include "board/cache/pg/buckets.hpp"

namespace merit::pg {
namespace {

constexpr std::size_t batch_bytes = 10U << 20U;
constexpr std::size_t buckets_per_statement = 512;

// Parts this small always merge, which keeps a usual board at one row for each bucket.
constexpr std::size_t small_part_bytes = 1024;

struct StoredPart {
  Moment first_at;
  Moment last_at;
  std::size_t size;
};

// The columns of the rows to store, as arrays for one statement.
struct NewParts {
  std::pmr::vector<Moment> starts_at{memory()};
  std::pmr::vector<std::int64_t> part{memory()};
  std::pmr::vector<Moment> first_at{memory()};
  std::pmr::vector<Moment> last_at{memory()};
  std::pmr::vector<Datum> cells{memory()};
};

template <class T> Value array(const std::pmr::vector<T>& elements) { return std::span<const T>(elements); }

// One cache's buckets of one kind.
class Level {
public:
  Level(const Cache& cache, BucketKind kind)
      : table_(cache.board().qualified("cache_buckets")), cache_(cache.name()), seconds_(kind.seconds()) {}

  // The parts of each of these buckets.
  [[nodiscard]] std::vector<std::vector<StoredPart>> parts(const std::pmr::vector<Moment>& starts) const {
    std::vector<std::vector<StoredPart>> parts(starts.size());
    execute("SELECT wanted.place, b.* FROM unnest($3) WITH ORDINALITY AS wanted (start, place), LATERAL ("
            "SELECT first_at, last_at, octet_length(cells) FROM " +
                table_ + " WHERE cache = $1 AND seconds = $2 AND starts_at = wanted.start ORDER BY part) AS b",
            {cache_, seconds_, array(starts)}, [&](const Row& row) {
              parts.at(static_cast<std::size_t>(row.get<std::int64_t>(0) - 1))
                  .push_back(
                      {row.get<Moment>(1), row.get<Moment>(2), static_cast<std::size_t>(row.get<std::int32_t>(3))});
            });
    return parts;
  }

  // Adds a bucket's parts from `part` on to the tally.
  void read(Moment start, std::int64_t part, Tally& tally) const {
    execute("SELECT cells FROM " + table_ + bucket_ + " AND part >= $4", {cache_, seconds_, start, part},
            [&](const Row& row) { tally.add_packed(Cache::checked_cells(row.get<Bytes>(0))); });
  }

  void drop_after(Moment start, std::int64_t part) const {
    execute("DELETE FROM " + table_ + bucket_ + " AND part > $4", {cache_, seconds_, start, part});
  }

  void widen_first_part(Moment start, Moment first_at, Moment last_at) const {
    execute("UPDATE " + table_ + " SET first_at = $4, last_at = $5" + bucket_ + " AND part = 0",
            {cache_, seconds_, start, first_at, last_at});
  }

  void store(const NewParts& parts) const {
    execute("INSERT INTO " + table_ +
                " (cache, seconds, starts_at, part, first_at, last_at, cells)"
                " SELECT $1, $2, * FROM unnest($3, $4, $5, $6, $7)"
                " ON CONFLICT (cache, seconds, starts_at, part) DO UPDATE"
                " SET first_at = excluded.first_at, last_at = excluded.last_at, cells = excluded.cells",
            {cache_, seconds_, array(parts.starts_at), array(parts.part), array(parts.first_at), array(parts.last_at),
             Value(BYTEAARRAYOID, array_datum(parts.cells, BYTEAOID))});
  }

private:
  static constexpr const char* bucket_ = " WHERE cache = $1 AND seconds = $2 AND starts_at = $3";
  std::string table_;
  Value cache_;
  Value seconds_;
};

// The first of the stored parts that new sums of this size merge with.
std::size_t first_part_to_merge(const std::vector<StoredPart>& parts, std::size_t new_bytes) {
  std::size_t part = parts.size();
  while (part > 0 && parts[part - 1].size <= std::max(2 * new_bytes, small_part_bytes)) {
    new_bytes += parts[--part].size;
  }
  return part;
}

} // namespace

void BucketWriter::add(const Fact& fact) {
  if (!fact.key) {
    return;
  }
  entries_.push_back({fact.at, *fact.key, amounts_.size()});
  amounts_.insert(amounts_.end(), fact.amounts.begin(), fact.amounts.end());
  if (entries_.size() * sizeof(Entry) + amounts_.size() * sizeof(double) >= batch_bytes) {
    flush();
  }
}

void BucketWriter::flush() {
  if (!std::ranges::is_sorted(entries_, {}, &Entry::at)) {
    std::ranges::sort(entries_, {}, &Entry::at);
  }
  for (const BucketKind kind : kinds_) {
    write_level(kind);
  }
  entries_.clear();
  amounts_.clear();
}

void BucketWriter::write_level(BucketKind kind) {
  std::vector<std::span<const Entry>> buckets;
  for (auto first = entries_.cbegin(); first != entries_.cend();) {
    const auto end = std::ranges::lower_bound(first, entries_.cend(), bucket_start(first->at, kind.width) + kind.width,
                                              {}, &Entry::at);
    buckets.emplace_back(first, end);
    first = end;
    const auto rows = static_cast<std::size_t>(buckets.back().data() - buckets.front().data()) + buckets.back().size();
    if (buckets.size() == buckets_per_statement || rows * kind.sums_of(cache_) * sizeof(double) >= batch_bytes ||
        first == entries_.cend()) {
      write_buckets(kind, buckets);
      buckets.clear();
    }
  }
}

void BucketWriter::write_buckets(BucketKind kind, std::span<const std::span<const Entry>> buckets) {
  const ScratchMemory scratch;
  const Level level(cache_, kind);
  NewParts rows;
  for (const auto& entries : buckets) {
    rows.starts_at.push_back(stored_start(entries.front().at, kind.width));
  }
  const auto stored = level.parts(rows.starts_at);

  Tally tally(kind.sums_of(cache_), memory());
  Cache::Amounts room;
  for (std::size_t i = 0; i < buckets.size(); ++i) {
    check_for_interrupts();
    tally.clear();
    for (const Entry& entry : buckets[i]) {
      tally.add(entry.key, kind.share(entry.at, std::span(amounts_).subspan(entry.amounts, cache_.width()), room));
    }
    const Moment start = rows.starts_at[i];
    Moment first_at = buckets[i].front().at;
    Moment last_at = buckets[i].back().at;
    std::int64_t part = 0;

    if (const auto& parts = stored[i]; !parts.empty()) {
      first_at = std::min(first_at, parts[0].first_at);
      last_at = std::max(last_at, parts[0].last_at);
      part = static_cast<std::int64_t>(first_part_to_merge(parts, tally.pack().size()));
      if (part < std::ssize(parts)) {
        level.read(start, part, tally);
      }
      if (part + 1 < std::ssize(parts)) {
        level.drop_after(start, part);
      }
      if (part > 0 && (first_at != parts[0].first_at || last_at != parts[0].last_at)) {
        level.widen_first_part(start, first_at, last_at);
      }
    }
    rows.part.push_back(part);
    rows.first_at.push_back(first_at);
    rows.last_at.push_back(last_at);
    rows.cells.push_back(Cache::cells_with_checksum(tally));
  }
  level.store(rows);
}

} // namespace merit::pg
