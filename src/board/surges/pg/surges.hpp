// Damping, between SQL and its pure core.
#pragma once

#include "board/surges/damping.hpp"
#include "pg/call.hpp"

namespace merit::pg {

// From a formula's "surges". Without it, nothing is damped.
std::optional<SurgeRules> surge_rules(Jsonb* params);

// How long after a visitor's first unflagged vote they are a regular. Votes are marked while damping is off too.
Span newcomer_span(Jsonb* params);

// The columns are those of merit.damped_sums and merit.surge_days.
void add_subject_row(ResultRows& rows, const DampedVotes& damped, std::vector<Value>& row); // `row` is scratch space.
void add_surge_rows(ResultRows& rows, const Damping& damping);

} // namespace merit::pg
