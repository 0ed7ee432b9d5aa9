#include "pg/memory.hpp"

namespace merit::pg {
namespace {

// The boundary runs every destructor, so this context outlives errors without leaking.
class ContextResource final : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    if (context_ == nullptr) {
      context_ = call([] { return AllocSetContextCreate(TopMemoryContext, "merit", ALLOCSET_DEFAULT_SIZES); });
    }
    if (alignment <= MAXIMUM_ALIGNOF) {
      return call(MemoryContextAllocHuge, context_, bytes);
    }
    // The standard arenas ask for more alignment than the server gives. The chunk's address goes before the block.
    void* chunk = call(MemoryContextAllocHuge, context_, bytes + alignment);
    auto** block = reinterpret_cast<void**>((reinterpret_cast<std::uintptr_t>(chunk) + alignment) & ~(alignment - 1));
    block[-1] = chunk;
    return block;
  }

  void do_deallocate(void* block, std::size_t /*bytes*/, std::size_t alignment) override {
    pfree(alignment <= MAXIMUM_ALIGNOF ? block : static_cast<void**>(block)[-1]);
  }

  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  MemoryContext context_ = nullptr;
};

} // namespace

std::pmr::memory_resource* memory() {
#ifdef __SANITIZE_ADDRESS__
  // The sanitizer cannot see the bounds of a chunk inside a context.
  return std::pmr::new_delete_resource();
#else
  static ContextResource resource;
  return &resource;
#endif
}

ScratchMemory::ScratchMemory()
    : own_(call([] { return AllocSetContextCreate(CurrentMemoryContext, "merit scratch", ALLOCSET_DEFAULT_SIZES); })),
      outer_(MemoryContextSwitchTo(own_)) {}

ScratchMemory::~ScratchMemory() {
  MemoryContextSwitchTo(outer_);
  // After an error, an executor that the abort has yet to clean up may live in here.
  if (std::uncaught_exceptions() == 0) {
    MemoryContextDelete(own_);
  }
}

} // namespace merit::pg
