#include "board/cache/pg/cache.hpp"

#include <map>

#include <boost/endian/conversion.hpp>

#include "board/cache/pg/bucket_kind.hpp"
#include "board/pg/format.hpp"
#include "board/pg/memo.hpp"
#include "pg/call.hpp"
#include "pg/memory.hpp"

namespace merit::pg {

template <> struct Sql<TransactionId> {
  static constexpr Oid oid = XIDOID;
  static TransactionId from(Datum datum) { return DatumGetTransactionId(datum); }
};

template <> struct Sql<ItemPointerData> {
  static constexpr Oid oid = TIDOID;
  static ItemPointerData from(Datum datum) { return *reinterpret_cast<ItemPointer>(DatumGetPointer(datum)); }
};

namespace {

constexpr int first_amount_column = 3;

std::uint32_t checksum(std::string_view bytes) {
  pg_crc32c crc = 0;
  INIT_CRC32C(crc);
  COMP_CRC32C(crc, bytes.data(), bytes.size());
  FIN_CRC32C(crc);
  return crc;
}

std::size_t amount_count(Oid facts) {
  const int columns = call([facts] {
    Relation view = relation_open(facts, AccessShareLock);
    const int count = RelationGetNumberOfAttributes(view);
    relation_close(view, NoLock);
    return count;
  });
  if (columns <= first_amount_column || columns > first_amount_column + static_cast<int>(Tally::widest)) {
    throw Error(sqlstate::wrong_object, quote(relation_name(facts)) + " is not a view of facts",
                "It needs the columns id, at and key, and then 1 to 32 amounts.");
  }
  return static_cast<std::size_t>(columns - first_amount_column);
}

// An array of each gap's first id, or of each one's last.
Value gap_ends(const Backlog& backlog, std::size_t end) {
  std::pmr::vector<std::int64_t> ids(memory());
  for (std::size_t gap = 0; gap < backlog.gap_count(); ++gap) {
    ids.push_back(backlog.bounds()[2 * gap + end]);
  }
  return std::span<const std::int64_t>(ids);
}

} // namespace

Cache::Cache(Oid facts) : board_(facts), name_(relation_name(facts)), width_(amount_count(facts)) {}

Progress Cache::progress() const {
  Progress progress{Backlog(memory())};
  select(std::string("SELECT backlog, horizon, horizon_id, folds, long_windows, ") +
             (has_older_format(board_.schema()) ? "FALSE" : "for_decay") + " FROM " + board_.qualified("caches") +
             " WHERE name = $1",
         {name_}, [&](const Row& row) {
           progress = {Backlog(row.get<std::span<const std::int64_t>>(0), memory()),
                       row.get<std::int64_t>(1),
                       row.get<std::int64_t>(2),
                       row.get<std::int64_t>(3),
                       row.get<bool>(4),
                       row.get<bool>(5)};
         });
  return progress;
}

VoidRows Cache::read_void_rows() const {
  VoidRows void_rows;
  if (!has_older_format(board_.schema())) {
    select("SELECT * FROM " + board_.qualified("corrected_log") + "($1)", {name_}, [&](const Row& row) {
      void_rows = {board_, row.get<std::string>(0).c_str(), row.get<std::int64_t>(1)};
    });
  }
  return void_rows;
}

Fact Cache::fact_in(const Row& row, Amounts& amounts) const {
  for (std::size_t i = 0; i < width_; ++i) {
    amounts[i] = row.maybe<double>(first_amount_column + static_cast<int>(i)).value_or(0);
  }
  return {row.get<std::int64_t>(0), clamped(row.get<Moment>(1)), row.maybe<std::int64_t>(2), {amounts.data(), width_}};
}

RowVisitor Cache::as_rows(const FactVisitor& visit) const {
  if (!void_rows_) {
    void_rows_ = read_void_rows();
  }
  return [this, &visit](const Row& row) {
    Amounts amounts;
    Fact fact = fact_in(row, amounts);
    if (void_rows_->holds(fact.id)) {
      fact.key.reset();
    }
    visit(fact);
  };
}

void Cache::each_fact_in(const Backlog& backlog, const FactVisitor& visit) const {
  const std::string facts = "SELECT * FROM " + board_.qualified(name_.c_str());
  const auto bounds = backlog.bounds();
  if (backlog.gap_count() > 0) {
    select("SELECT fact.* FROM (SELECT unnest($1), unnest($2)) AS gap (first_id, last_id), LATERAL (" + facts +
               " WHERE id BETWEEN gap.first_id AND gap.last_id ORDER BY id) AS fact",
           {gap_ends(backlog, 0), gap_ends(backlog, 1)}, as_rows(visit));
  }
  select(facts + " WHERE id BETWEEN $1 AND $2 ORDER BY id", {bounds[bounds.size() - 2], bounds.back()}, as_rows(visit));
}

void Cache::each_fact_in(Window window, const FactVisitor& visit) const {
  select("SELECT * FROM " + board_.qualified(name_.c_str()) + " WHERE at > $1 AND at <= $2 ORDER BY at",
         {window.since, window.until}, as_rows(visit));
}

Datum Cache::cells_with_checksum(const Tally& tally) {
  std::pmr::string bytes = tally.pack();
  const std::uint32_t sum = boost::endian::native_to_little(checksum(bytes));
  return varlena_datum(bytes.append(reinterpret_cast<const char*>(&sum), sizeof sum));
}

std::string_view Cache::checked_cells(Bytes cells) {
  const std::string_view bytes = cells.view.substr(0, cells.view.size() - sizeof(std::uint32_t));
  if (cells.view.size() < sizeof(std::uint32_t) ||
      checksum(bytes) != boost::endian::load_little_u32(reinterpret_cast<const unsigned char*>(bytes.end()))) {
    throw Error(sqlstate::corrupted, "a cache row fails its checksum", "Run the board's rebuild().");
  }
  return bytes;
}

CacheReader::CacheReader(Oid facts)
    : cache_(facts), progress_(cache_.progress()),
      bucket_query_("SELECT starts_at, first_at, last_at, cells, xmin, ctid FROM " +
                    cache_.board().qualified("cache_buckets") +
                    " WHERE cache = $1 AND seconds = $2 AND starts_at BETWEEN $3 AND $4 ORDER BY starts_at, part") {}

// No two versions of a row have both the same place and the same writer.
std::string_view CacheReader::cells_in(const Row& bucket, const std::optional<Abridgement>& abridgement) const {
  const auto whole = [&] { return Cache::checked_cells(bucket.get<Bytes>(3)); };
  if (!abridgement) {
    return whole();
  }
  static Memo<std::string> known;
  const auto writer = bucket.get<TransactionId>(4);
  const auto place = bucket.get<ItemPointerData>(5);
  std::string key = abridgement->name;
  key.append(reinterpret_cast<const char*>(&writer), sizeof writer);
  key.append(reinterpret_cast<const char*>(&place), sizeof place);
  auto cells = known.recall(cache_.board(), key);
  if (!cells) {
    cells = known.keep(cache_.board(), key, std::string(abridgement->of(whole())));
  }
  return varlena_view(varlena_datum(*cells)); // A copy that lasts as long as the row.
}

void CacheReader::add(Window window, Tally& tally) const {
  add_folded({clamped(window.since), clamped(window.until)}, tally);
  each_unfolded([&](const Fact& fact) {
    if (fact.key && window.holds(fact.at)) {
      tally.add(*fact.key, fact.amounts);
    }
  });
}

void CacheReader::add_folded(Window window, Tally& tally, std::size_t level) const {
  const auto widths = widths_of(progress_.long_windows);
  if (level == widths.size()) {
    each_folded(window, [&](const Fact& fact) { tally.add(*fact.key, fact.amounts); });
    return;
  }
  const auto add_part = [&](Moment, std::string_view cells) { tally.add_packed(cells); };
  for (const Window& edge : each_whole({widths[level]}, window, add_part)) {
    add_folded(edge, tally, level + 1);
  }
}

void CacheReader::each_folded(Window window, const FactVisitor& visit) const {
  cache_.each_fact_in(window, [&](const Fact& fact) {
    if (fact.key && !progress_.backlog.holds(fact.id)) {
      visit(fact);
    }
  });
}

// A bucket's first part has the times of all its parts, so it decides for them.
CacheReader::Edges CacheReader::each_whole(BucketKind kind, Window window, const PartVisitor& visit) const {
  const Span width = kind.width;
  Edges cut;
  std::optional<Moment> bucket;
  bool inside = false;
  select(
      bucket_query_, {cache_.name(), kind.seconds(), bucket_start(window.since + Span(1), width), window.until},
      [&](const Row& row) {
        if (const auto start = bucket_start(row.get<Moment>(0), width); start != bucket) {
          bucket = start;
          const auto first = row.get<Moment>(1);
          const auto last = row.get<Moment>(2);
          inside = window.holds(first) && window.holds(last);
          if (!inside && last > window.since && first <= window.until) {
            cut.push_back({std::max(window.since, start - Span(1)), std::min(window.until, start + width - Span(1))});
          }
        }
        if (inside) {
          visit(*bucket, cells_in(row, in_window_));
        }
      });
  return cut;
}

void CacheReader::each_day(Window window, const DayVisitor& visit, Day first, const DayVisitor& earlier) const {
  constexpr std::chrono::days one_day{1};
  window = {clamped(window.since), clamped(window.until)};
  const auto is_earlier = [&](Day day) { return day >= first && day <= day_of(window.since); };

  std::pmr::map<Day, Tally> unfolded(memory());
  std::pmr::map<Day, Tally> unfolded_earlier(memory());
  each_unfolded([&](const Fact& fact) {
    const Day day = day_of(fact.at);
    if (fact.key && is_earlier(day)) {
      unfolded_earlier.try_emplace(day, width(), memory()).first->second.add(*fact.key, fact.amounts);
    }
    if (fact.key && window.holds(fact.at)) {
      unfolded.try_emplace(day, width(), memory()).first->second.add(*fact.key, fact.amounts);
    }
  });
  for (const auto& [day, tally] : unfolded_earlier) {
    earlier(day, tally.pack());
  }
  const auto visit_unfolded_until = [&](Day last) {
    for (; !unfolded.empty() && unfolded.begin()->first <= last; unfolded.erase(unfolded.begin())) {
      visit(unfolded.begin()->first, unfolded.begin()->second.pack());
    }
  };

  const std::size_t hours = widths_of(progress_.long_windows).size() - 2;
  std::optional<Day> day;
  bool inside = false;
  const auto open_day = [&](Moment first_at, Moment last_at) {
    visit_unfolded_until(*day);
    inside = window.holds(first_at) && window.holds(last_at);
    if (!inside && last_at > window.since && first_at <= window.until) {
      const Moment eve = Moment(*day) - Span(1);
      Tally edge(width(), memory());
      add_folded({std::max(window.since, eve), std::min(window.until, eve + one_day)}, edge, hours);
      visit(*day, edge.pack());
    }
  };
  select(
      bucket_query_,
      {cache_.name(), static_cast<std::int32_t>(std::chrono::seconds(one_day).count()), clamped(first), window.until},
      [&](const Row& row) {
        if (const Day start = day_of(row.get<Moment>(0)); start != day) {
          day = start;
          open_day(row.get<Moment>(1), row.get<Moment>(2));
        }
        if (inside) {
          visit(*day, cells_in(row, in_window_));
        }
        if (is_earlier(*day)) {
          earlier(*day, cells_in(row, earlier_));
        }
      });
  visit_unfolded_until(Day::max());
}

void add_cells(ResultRows& rows, const Tally& tally) {
  std::vector<Value> row;
  for (std::size_t cell = 0; cell < tally.size(); ++cell) {
    row.assign({tally.key(cell)});
    row.insert(row.end(), tally.sums(cell).begin(), tally.sums(cell).end());
    rows.add(row);
  }
}

} // namespace merit::pg

using namespace merit;
using namespace merit::pg;

MERIT_FUNCTION(merit_cached_sums) {
  ResultRows rows(call);
  const CacheReader reader(call.get<RelationId>(0).oid);
  Tally tally(reader.width(), memory());
  reader.add({call.get<Moment>(1), call.get<Moment>(2)}, tally);
  add_cells(rows, tally);
  return 0;
}
