// The cache of a log: sums by key, in day, hour and minute buckets.
//
// A cache is defined by a view of facts, one or more for each row of the log, with the columns `id`, `at`,
// `key` and then the amounts to sum, as double precision. A row with a NULL key counts for nothing,
// and Cache gives that key to a row that is retracted.
// Each row is either folded into the buckets or in the backlog, never both, in every snapshot.
#pragma once

#include <array>

#include <boost/container/small_vector.hpp>

#include "board/cache/backlog.hpp"
#include "board/cache/tally.hpp"
#include "board/corrections/pg/void_rows.hpp"
#include "board/pg/board.hpp"
#include "pg/query.hpp"

namespace merit::pg {

inline constexpr std::array<std::chrono::seconds, 4> bucket_widths{std::chrono::days(16), std::chrono::days(1),
                                                                   std::chrono::hours(1), std::chrono::minutes(1)};

// The widest buckets pay only for windows of many months, so a cache has them only if it asks.
inline std::span<const std::chrono::seconds> widths_of(bool long_windows) {
  return std::span(bucket_widths).subspan(long_windows ? 0 : 1);
}

// Keeps arithmetic on infinite bounds from overflowing.
inline Moment clamped(Moment moment) {
  return std::clamp(moment, Moment(Span(MIN_TIMESTAMP - 1)), Moment(Span(END_TIMESTAMP)));
}

inline Moment bucket_start(Moment moment, Span width) {
  const Span rest = moment.time_since_epoch() % width;
  return moment - (rest < Span::zero() ? rest + width : rest);
}

// A bucket's starts_at. The first wide bucket starts before any time that PostgreSQL can print.
inline Moment stored_start(Moment moment, Span width) {
  return std::max(bucket_start(moment, width), Moment(Span(MIN_TIMESTAMP)));
}

struct Fact {
  std::int64_t id;
  Moment at;
  std::optional<std::int64_t> key;
  std::span<const double> amounts;
};

using FactVisitor = std::function<void(const Fact&)>;

// How far a cache has got. All ids up to `horizon_id` were drawn by transactions before `horizon`.
struct Progress {
  Backlog backlog;
  std::int64_t horizon = 0;
  std::int64_t horizon_id = 0;
  std::int64_t folds = 0;
  bool long_windows = false;
  bool for_decay = false;
};

// A cache's tables and view, read in the active snapshot.
class Cache {
public:
  explicit Cache(Oid facts);

  [[nodiscard]] const Board& board() const { return board_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] std::size_t width() const { return width_; }

  [[nodiscard]] Progress progress() const;

  // A row of the view, retracted or not. The fact refers to `amounts`.
  using Amounts = std::array<double, Tally::widest>;
  [[nodiscard]] Fact fact_in(const Row& row, Amounts& amounts) const;

  // In id order, and in time order.
  void each_fact_in(const Backlog& backlog, const FactVisitor& visit) const;
  void each_fact_in(Window window, const FactVisitor& visit) const;

  // A bucket's `cells` column: the packed tally and a checksum.
  [[nodiscard]] static Datum cells_with_checksum(const Tally& tally);
  [[nodiscard]] static std::string_view checked_cells(Bytes cells);

private:
  [[nodiscard]] RowVisitor as_rows(const FactVisitor& visit) const;
  [[nodiscard]] VoidRows read_void_rows() const;

  Board board_;
  std::string name_;
  std::size_t width_;
  // Read with the first facts, so in their snapshot.
  mutable std::optional<VoidRows> void_rows_;
};

struct BucketKind;

// What a reader keeps of a bucket's packed cells, in the same form. A connection remembers it by name for each version
// of a bucket, so it should be small.
struct Abridgement {
  std::string name;
  std::function<std::pmr::string(std::string_view cells)> of;
};

// Exact sums over windows, from buckets, the rows at the edges and the backlog.
class CacheReader {
public:
  explicit CacheReader(Oid facts);

  [[nodiscard]] std::size_t width() const { return cache_.width(); }

  // From now on, buckets come abridged: those in a window, and each_day()'s earlier ones. Single rows do not.
  void abridge(std::optional<Abridgement> in_window, std::optional<Abridgement> earlier) {
    in_window_ = std::move(in_window);
    earlier_ = std::move(earlier);
  }

  // The whole window.
  void add(Window window, Tally& tally) const;

  // Its two halves, for a caller with many windows, who need read the backlog only once.
  void add_folded(Window window, Tally& tally, std::size_t level = 0) const;
  void each_unfolded(const FactVisitor& visit) const { cache_.each_fact_in(progress_.backlog, visit); }

  // The window day by day, in order, as packed cells. A day may come in several parts. `earlier` gets the whole days
  // from `first` to the one on which the window opens.
  using DayVisitor = std::function<void(Day, std::string_view cells)>;
  void each_day(Window window, const DayVisitor& visit, Day first, const DayVisitor& earlier) const;

  [[nodiscard]] const Progress& progress() const { return progress_; }

  // Visits the parts of the buckets whose rows all lie in the window, and returns what that leaves of it.
  using PartVisitor = std::function<void(Moment bucket, std::string_view cells)>;
  using Edges = boost::container::small_vector<Window, 2>;
  [[nodiscard]] Edges each_whole(BucketKind kind, Window window, const PartVisitor& visit) const;

  // The rows that count, and that the buckets hold.
  void each_folded(Window window, const FactVisitor& visit) const;

private:
  [[nodiscard]] std::string_view cells_in(const Row& bucket, const std::optional<Abridgement>& abridgement) const;

  QuerySettings settings_{QuerySettings::Plans::by_index};
  Cache cache_;
  Progress progress_;
  std::string bucket_query_;
  std::optional<Abridgement> in_window_;
  std::optional<Abridgement> earlier_;
};

// A row of each key and its sums.
void add_cells(ResultRows& rows, const Tally& tally);

} // namespace merit::pg
