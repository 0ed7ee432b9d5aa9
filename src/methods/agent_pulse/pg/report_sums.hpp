#pragma once

#include "pg/call.hpp"

namespace merit::pg {

// Visits the rows of merit.report_sums for the call's arguments.
void sum_reports(Call call, const std::function<void(std::span<const Value>)>& visit);

} // namespace merit::pg
