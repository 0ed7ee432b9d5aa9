#include "board/cache/pg/fold.hpp"

#include <unordered_map>
#include <utility>

#include "board/cache/fold_schedule.hpp"
#include "board/cache/pg/buckets.hpp"
#include "board/cache/pg/mending.hpp"
#include "board/pg/writers.hpp"
#include "pg/trigger.hpp"

namespace merit::pg {
namespace {

constexpr int bulk_lock_tries = 100;
constexpr long microseconds_between_tries = 10'000;

// Fewer than these cost a read less than a look at the server's locks costs a fold.
constexpr std::size_t many_gaps = 32;

FoldSchedule& schedule_of(Oid log) {
  static std::unordered_map<Oid, FoldSchedule> schedules;
  static std::uint64_t transaction = 0;
  if (const std::uint64_t present = GetTopFullTransactionIdIfAny().value;
      std::exchange(transaction, present) != present) {
    schedules.clear();
  }
  return schedules.try_emplace(log, IsolationIsSerializable()).first->second;
}

// Held until the transaction ends. A lock on the view rather than on a table leaves VACUUM alone.
constexpr LOCKMODE fold_lock = ShareUpdateExclusiveLock;

bool try_lock(Oid facts, int tries) {
  while (!call(ConditionalLockRelationOid, facts, fold_lock)) {
    if (--tries <= 0) {
      return false;
    }
    pg_usleep(microseconds_between_tries);
    check_for_interrupts();
  }
  return true;
}

template <class Work> auto in_snapshot(Snapshot (*take)(), Work work) {
  call([take] {
    CommandCounterIncrement();
    PushActiveSnapshot(take());
  });
  const OnSuccess pop(PopActiveSnapshot);
  return work();
}

std::int64_t next_transaction() {
  return static_cast<std::int64_t>(U64FromFullTransactionId(call(ReadNextFullTransactionId)));
}

// Whether every transaction before the horizon had ended when the active snapshot was taken.
bool has_passed(std::int64_t horizon) {
  const std::int64_t next = next_transaction();
  const std::int64_t oldest_open =
      next - static_cast<TransactionId>(static_cast<TransactionId>(next) - GetActiveSnapshot()->xmin);
  const bool from_another_cluster = horizon > next;
  return oldest_open >= horizon || from_another_cluster;
}

// Adds the backlog's rows to the buckets, and drops the gaps up to `settled_id`.
void take_backlog(const Cache& cache, Progress& progress, std::int64_t settled_id) {
  BucketWriter buckets(cache, kinds_of(progress));
  std::optional<std::int64_t> last_id;
  cache.each_fact_in(Backlog(progress.backlog.bounds(), memory()), [&](const Fact& fact) {
    if (std::exchange(last_id, fact.id) != fact.id) {
      progress.backlog.take(fact.id);
    }
    buckets.add(fact);
  });
  buckets.flush();
  progress.backlog.finish(settled_id);
}

// `dead` has the bounds of ids that no row will take unless it has already. Returns the number of gaps left.
std::size_t fold(const Cache& cache, Progress progress, std::span<const std::int64_t> dead) {
  const bool settled = has_passed(progress.horizon);
  take_backlog(cache, progress, settled ? progress.horizon_id : 0);
  progress.backlog.drop(dead);
  if (settled) {
    progress.horizon = next_transaction();
    progress.horizon_id = progress.backlog.highest_folded();
  }
  // Any old transaction holds the horizon back, though only a writer can fill a gap. With none left, a new snapshot
  // has every row that the gaps will ever get.
  if (progress.backlog.gap_count() >= many_gaps && !IsolationUsesXactSnapshot() && !has_other_writers(cache.board())) {
    in_snapshot(GetTransactionSnapshot, [&] { take_backlog(cache, progress, progress.backlog.highest_folded()); });
  }
  execute("INSERT INTO " + cache.board().qualified("caches") +
              " (name, backlog, horizon, horizon_id, folds) VALUES ($1, $2, $3, $4, $5) ON CONFLICT (name) DO UPDATE"
              " SET (backlog, horizon, horizon_id, folds) = ($2, $3, $4, $5)",
          {cache.name(), progress.backlog.bounds(), progress.horizon, progress.horizon_id, progress.folds + 1});
  return progress.backlog.gap_count();
}

std::size_t fold_if_free(Oid facts, DueFold due, std::span<const std::int64_t> own_ids) {
  const Cache cache(facts);
  const AsOwner owner(cache.board());
  const QuerySettings settings(QuerySettings::Plans::by_index);
  const auto latest = [&] { return in_snapshot(GetLatestSnapshot, [&] { return cache.progress(); }); };
  if ((due.unless_folded < Backlog::last_id && latest().backlog.highest_folded() >= due.unless_folded) ||
      !try_lock(facts, due.is_bulk ? bulk_lock_tries : 1)) {
    return 0;
  }
  return in_snapshot(GetTransactionSnapshot, [&] {
    Progress progress = cache.progress();
    // An old snapshot cannot add to what a later fold wrote.
    const bool is_stale = IsolationUsesXactSnapshot() && progress.folds != latest().folds;
    return is_stale ? 0 : fold(cache, std::move(progress), own_ids);
  });
}

// The ids that earlier folds took or gave up on. A backlog that is itself what needs rebuilding says nothing.
std::pmr::vector<std::int64_t> settled_ids(std::span<const std::int64_t> bounds) {
  return Backlog::is_sound(bounds) ? Backlog(bounds, memory()).folded() : std::pmr::vector<std::int64_t>(memory());
}

void rebuild(Oid facts, bool for_decay) {
  const Cache cache(facts);
  cache.board().require_grant("rebuild", {});
  call(LockRelationOid, cache.board().relation(cache.name().c_str()), fold_lock);
  const AsOwner owner(cache.board());
  const QuerySettings settings(QuerySettings::Plans::by_index);
  // The update fails with 40001 if a fold has passed this transaction's snapshot.
  std::optional<Progress> fresh;
  std::pmr::vector<std::int64_t> old_backlog(memory());
  execute("UPDATE " + cache.board().qualified("caches") +
              " SET for_decay = for_decay OR $2 WHERE name = $1 RETURNING horizon, horizon_id, folds, long_windows,"
              " ARRAY(SELECT coalesce(unnest, 0) FROM unnest(backlog)), for_decay",
          {cache.name(), for_decay}, [&](const Row& row) {
            const auto bounds = row.get<std::span<const std::int64_t>>(4);
            old_backlog.assign(bounds.begin(), bounds.end());
            fresh = {Backlog(memory()),        row.get<std::int64_t>(0), row.get<std::int64_t>(1),
                     row.get<std::int64_t>(2), row.get<bool>(3),         row.get<bool>(5)};
          });
  if (!fresh) {
    throw Error(sqlstate::wrong_object, quote(cache.name()) + " is not one of the board's caches",
                "The table caches lists them.");
  }
  execute("DELETE FROM " + cache.board().qualified("cache_buckets") + " WHERE cache = $1", {cache.name()});
  in_snapshot(GetTransactionSnapshot, [&] { fold(cache, std::move(*fresh), settled_ids(old_backlog)); });
}

void sum_again(Oid facts, std::span<const Moment> moments) {
  const Cache cache(facts);
  cache.board().require_owner();
  call(LockRelationOid, cache.board().relation(cache.name().c_str()), fold_lock);
  const AsOwner owner(cache.board());
  const QuerySettings settings(QuerySettings::Plans::by_index);
  // As a fold does, this keeps older snapshots from adding to the buckets, and fails if it has one itself.
  execute("UPDATE " + cache.board().qualified("caches") + " SET folds = folds + 1 WHERE name = $1", {cache.name()});
  in_snapshot(GetTransactionSnapshot, [&] { mend_buckets(cache, moments); });
}

} // namespace

void note_new_row(Oid log, std::int64_t id) { schedule_of(log).note_id(id, trigger_depth()); }

void fold_if_due(Relation log, std::span<const char* const> caches) {
  FoldSchedule& schedule = schedule_of(RelationGetRelid(log));
  if (const auto due = schedule.end_statement(trigger_depth())) {
    // A copy, since a fold can run the owner's code, and so draw ids.
    const std::pmr::vector<std::int64_t> own_ids(schedule.own_ids().begin(), schedule.own_ids().end(), memory());
    std::size_t gaps = 0;
    for (const char* facts : caches) {
      gaps = std::max(gaps, fold_if_free(Board(log).relation(facts), *due, own_ids));
    }
    schedule_of(RelationGetRelid(log)).note_fold(gaps);
  }
}

} // namespace merit::pg

using namespace merit::pg;

MERIT_FUNCTION(merit_rebuild_cache) {
  rebuild(call.get<RelationId>(0).oid, call.get_or(1, false));
  return 0;
}

MERIT_FUNCTION(merit_sum_cache_again) {
  sum_again(call.get<RelationId>(0).oid, call.get<std::span<const merit::Moment>>(1));
  return 0;
}
