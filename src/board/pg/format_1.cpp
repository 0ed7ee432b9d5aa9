// The entry points of 0.1.0 that are gone. Until its extension is updated, a database still calls them.
#include "pg/call.hpp"

#define MERIT_RETIRED_FUNCTION(name)                                                                                   \
  MERIT_PRIVATE_FUNCTION(name) { ask_for_upgrade(); }

namespace {

[[noreturn]] void ask_for_upgrade() {
  throw merit::Error(merit::sqlstate::wrong_object, "this was made by an earlier merit: run \"merit upgrade\"",
                     "Or in SQL: ALTER EXTENSION merit UPDATE, and then merit.upgrade_board for each board.");
}

} // namespace

MERIT_RETIRED_FUNCTION(merit_needs_upgrade)

MERIT_RETIRED_FUNCTION(merit_judge_vote)
MERIT_RETIRED_FUNCTION(merit_judge_release)
MERIT_RETIRED_FUNCTION(merit_judge_trace)
MERIT_RETIRED_FUNCTION(merit_judge_query)
MERIT_RETIRED_FUNCTION(merit_judge_run)
MERIT_RETIRED_FUNCTION(merit_judge_telemetry)
MERIT_RETIRED_FUNCTION(merit_judge_proven_vote)
MERIT_RETIRED_FUNCTION(merit_judge_measurement)
MERIT_RETIRED_FUNCTION(merit_latest_passes)
MERIT_RETIRED_FUNCTION(merit_value_bounds)
MERIT_RETIRED_FUNCTION(merit_peers_above)
MERIT_RETIRED_FUNCTION(merit_capped_reports)
