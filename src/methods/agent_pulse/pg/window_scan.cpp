#include "methods/agent_pulse/pg/window_scan.hpp"

#include <vector>

#include "board/pg/table.hpp"
#include "pg/memory.hpp"

extern "C" {
#include <access/tableam.h>
#include <storage/predicate.h>
#include <utils/rls.h>
}

namespace merit::pg {
namespace {

// As the planner finds an index, so that none that is being built or dropped is read. Null if there is none.
Relation open_time_index(Relation table, AttrNumber column) {
  return call([&]() -> Relation {
    const List* indexes = RelationGetIndexList(table);
    for (int i = 0; i < list_length(indexes); ++i) {
      Relation index = index_open(list_nth_oid(indexes, i), AccessShareLock);
      if (index->rd_rel->relam == BTREE_AM_OID && index->rd_index->indisvalid &&
          index->rd_index->indkey.values[0] == column && RelationGetIndexPredicate(index) == NIL) {
        return index;
      }
      index_close(index, NoLock);
    }
    return nullptr;
  });
}

// Marks at least the blocks that hold a row of the window. This needs no statistics, which a new log lacks.
std::pmr::vector<bool> blocks_to_read(Relation table, AttrNumber column, Window window) {
  const BlockNumber size = call(RelationGetNumberOfBlocksInFork, table, MAIN_FORKNUM);
  Relation index = open_time_index(table, column);
  std::pmr::vector<bool> marks(size, index == nullptr, memory());
  if (index == nullptr) {
    return marks;
  }
  std::array<ScanKeyData, 2> keys{};
  IndexScanDesc scan = call([&] {
    ScanKeyInit(keys.data(), 1, BTGreaterStrategyNumber, F_TIMESTAMPTZ_GT, Sql<Moment>::to(window.since));
    ScanKeyInit(&keys[1], 1, BTLessEqualStrategyNumber, F_TIMESTAMPTZ_LE, Sql<Moment>::to(window.until));
    IndexScanDesc begun = begin_index_scan(table, index, GetActiveSnapshot(), 2);
    index_rescan(begun, keys.data(), 2, nullptr, 0);
    return begun;
  });
  const bool marked_most = call([&] {
    BlockNumber marked = 0;
    while (ItemPointer row = index_getnext_tid(scan, ForwardScanDirection)) {
      // A later block has only rows that are newer than the snapshot.
      if (const BlockNumber block = ItemPointerGetBlockNumber(row); block < size && !marks[block]) {
        marks[block] = true;
        if (++marked > size - size / 4) {
          return true;
        }
      }
    }
    return false;
  });
  call(index_endscan, scan);
  call(index_close, index, NoLock);
  // The rest of the index would take longer than the rest of the table.
  if (marked_most) {
    marks.assign(size, true);
  }
  return marks;
}

// Fetches the next page into the processor's cache, a little with each row. Waiting for memory is a fifth of a scan.
class PageAhead {
public:
  explicit PageAhead(Relation table) : table_(table) {}

  // This may raise.
  void step(BlockNumber block, BlockNumber last) {
    if (block != block_ && block < last && is_in_memory_) {
      block_ = block;
      const Buffer next = PrefetchBuffer(table_, MAIN_FORKNUM, block + 1).recent_buffer;
      is_in_memory_ = next != InvalidBuffer;
      rest_ = is_in_memory_ ? std::string_view(BufferGetPage(next), BLCKSZ) : std::string_view();
    }
    for (int i = 0; i < lines_per_row && !rest_.empty(); ++i) {
      __builtin_prefetch(rest_.data());
      rest_.remove_prefix(line_size);
    }
  }

private:
  static constexpr int lines_per_row = 4;
  static constexpr std::size_t line_size = 64;

  Relation table_;
  BlockNumber block_ = InvalidBlockNumber;
  // The system's own read-ahead serves a table that is on disk.
  bool is_in_memory_ = true;
  // Never read, since the buffer is not pinned.
  std::string_view rest_;
};

// Not ItemPointerSet, whose macro in PostgreSQL 15 narrows without a cast.
ItemPointerData row_address(std::ptrdiff_t block, OffsetNumber offset) {
  return {{static_cast<uint16>(block >> 16), static_cast<uint16>(block)}, offset};
}

} // namespace

bool may_scan(Relation table, std::span<const char* const> columns) {
  const Oid relation = RelationGetRelid(table);
  const auto may_read = [&](const char* column) {
    const AttrNumber number = call(get_attnum, relation, column);
    return number > 0 && (call(pg_class_aclcheck, relation, GetUserId(), ACL_SELECT) == ACLCHECK_OK ||
                          call(pg_attribute_aclcheck, relation, number, GetUserId(), ACL_SELECT) == ACLCHECK_OK);
  };
  return table->rd_rel->relkind == RELKIND_RELATION && table->rd_rel->relam == HEAP_TABLE_AM_OID &&
         !table->rd_rel->relhassubclass && call(check_enable_rls, relation, InvalidOid, false) != RLS_ENABLED &&
         std::ranges::all_of(columns, may_read);
}

void scan_window(Relation table, const char* time_column, Window window, int width, const RowVisitor& visit) {
  const AttrNumber time = column_number(table, time_column, TIMESTAMPTZOID);
  call(PredicateLockRelation, table, GetActiveSnapshot());
  const auto marks = blocks_to_read(table, time, window);
  TupleTableSlot* slot = call(table_slot_create, table, nullptr);
  MemoryContext row_memory =
      call([] { return AllocSetContextCreate(CurrentMemoryContext, "merit row", ALLOCSET_DEFAULT_SIZES); });

  for (auto first = std::find(marks.begin(), marks.end(), true); first != marks.end();) {
    const auto end = std::find(first, marks.end(), false);
    ItemPointerData from = row_address(first - marks.begin(), FirstOffsetNumber);
    ItemPointerData to = row_address(end - marks.begin() - 1, MaxOffsetNumber);
    call([&] {
      TableScanDesc scan = table_beginscan_tidrange(table, GetActiveSnapshot(), &from, &to);
      PageAhead ahead(table);
      while (table_scan_getnextslot_tidrange(scan, ForwardScanDirection, slot)) {
        ahead.step(ItemPointerGetBlockNumber(&slot->tts_tid), ItemPointerGetBlockNumber(&to));
        slot_getsomeattrs(slot, time);
        if (!slot->tts_isnull[time - 1] && window.holds(Sql<Moment>::from(slot->tts_values[time - 1]))) {
          slot_getsomeattrs(slot, width);
          MemoryContext outer = MemoryContextSwitchTo(row_memory);
          guard([&] { visit(Row(slot)); });
          MemoryContextSwitchTo(outer);
          MemoryContextReset(row_memory);
        }
      }
      table_endscan(scan);
    });
    first = std::find(end, marks.end(), true);
  }
  call(ExecDropSingleTupleTableSlot, slot);
  call(MemoryContextDelete, row_memory);
}

} // namespace merit::pg
