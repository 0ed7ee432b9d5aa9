// Reads a window of a log without the executor, which takes three times as long for each row.
#pragma once

#include "pg/query.hpp"

namespace merit::pg {

// Whether the caller may read these columns of all the table's rows. scan_window itself checks nothing.
bool may_scan(Relation table, std::span<const char* const> columns);

// Visits the rows that the calling statement sees and whose time is in the window, in the order in which they are
// stored. Only a row's first `width` columns may be read.
void scan_window(Relation table, const char* time_column, Window window, int width, const RowVisitor& visit);

} // namespace merit::pg
