#pragma once

#include "core/summary.hpp"
#include "pg/datum.hpp"

namespace merit::pg {

// A merit.summary value, checked.
Summary summary_from(Datum datum);
Datum summary_datum(const Summary& summary);

} // namespace merit::pg
