// Damping for a log whose view of facts has a merit.voter_key for its key, and a count for its first amount.
#pragma once

#include "board/cache/pg/cache.hpp"
#include "board/surges/pg/surges.hpp"
#include "pg/memory.hpp"

namespace merit::pg {

struct DampingRequest {
  Oid facts;
  std::string_view log;
  Window window;
  std::optional<SurgeRules> rules;
  std::optional<Jsonb*> cut;
};

// The log's own sums by key and day, in day order. A day may come in parts, and none spans the window's start.
using SumsVisitor = std::function<void(Moment at, std::int64_t key, std::span<const double> amounts)>;
void each_logged_day(const DampingRequest& request, const Cache& cache, Window reach, const SumsVisitor& visit);

// Settled, and ready to read. With `only`, it may be right for that subject alone.
Damping by_subject(const DampingRequest& request, const SurgeRules& rules, std::optional<std::int32_t> only = {});

} // namespace merit::pg
