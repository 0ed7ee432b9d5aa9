// All subjects' components in one run of bytes, which lasts only as long as a query.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <string_view>

#include <boost/container/small_vector.hpp>
#include <boost/iterator/counting_iterator.hpp>

#include "base/error.hpp"

namespace merit {

// What is missing is NaN.
struct SheetCell {
  std::int32_t subject_id;
  std::int32_t place;
  double value;
  double weight;
  double statistic;
  std::int64_t samples;
};

using SheetRow = boost::container::small_vector<SheetCell, 8>;

// A subject's cells by place, from a sheet of cells in order. Those of subject 0 stand in for any that it lacks.
inline SheetRow row_on(std::string_view sheet, std::int32_t subject_id) {
  const std::size_t size = sheet.size() / sizeof(SheetCell);
  const auto cell_at = [&](std::size_t index) {
    SheetCell cell{};
    std::memcpy(&cell, sheet.data() + index * sizeof cell, sizeof cell);
    return cell;
  };
  SheetRow row;
  while (row.size() < size && cell_at(row.size()).subject_id == 0) {
    row.push_back(cell_at(row.size()));
  }
  using Index = boost::counting_iterator<std::size_t>;
  const auto is_before = [&](std::size_t index) { return cell_at(index).subject_id < subject_id; };
  for (std::size_t own = *std::partition_point(Index(row.size()), Index(size), is_before);
       own < size && cell_at(own).subject_id == subject_id; ++own) {
    const SheetCell cell = cell_at(own);
    if (cell.place < 1 || cell.place > std::ssize(row)) {
      refuse_number("place", cell.place, "one that subject 0 has");
    }
    row[static_cast<std::size_t>(cell.place - 1)] = cell;
  }
  return row;
}

} // namespace merit
