#pragma once

#include "pg/boundary.hpp"

namespace merit::pg {

// For containers that grow with input. It shows as "merit" in pg_backend_memory_contexts.
std::pmr::memory_resource* memory();

// A default-constructed State that lives as long as this call site does, which is one statement.
template <class State> State& call_site_state(FunctionCallInfo info) {
  struct Holder {
    MemoryContextCallback on_reset;
    State state;
  };
  FmgrInfo& site = *info->flinfo;
  if (site.fn_extra == nullptr) {
    auto* holder = new (call(MemoryContextAlloc, site.fn_mcxt, sizeof(Holder))) Holder{};
    holder->on_reset = {[](void* dying) { static_cast<Holder*>(dying)->~Holder(); }, holder, nullptr};
    MemoryContextRegisterResetCallback(site.fn_mcxt, &holder->on_reset);
    site.fn_extra = holder;
  }
  return static_cast<Holder*>(site.fn_extra)->state;
}

// Holds what is palloc'ed during a scope, and frees it at the end.
class ScratchMemory {
public:
  ScratchMemory();
  ScratchMemory(const ScratchMemory&) = delete;
  ScratchMemory& operator=(const ScratchMemory&) = delete;
  ~ScratchMemory();

private:
  MemoryContext own_;
  MemoryContext outer_;
};

} // namespace merit::pg
