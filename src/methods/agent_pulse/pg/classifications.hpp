// The classifications that count in a window: those of a board's usable_classifications.
#pragma once

#include "board/pg/board.hpp"

namespace merit::pg {

// Its texts are valid only while it is visited.
struct Classification {
  std::int64_t id;
  std::int64_t report_id;
  Moment posted_at;
  double engagement;
  std::int64_t duplicate_key;
  std::int64_t author_day_key;
  double confidence;
  bool repeated;
  std::string_view source;
  std::string_view kind;
  std::string_view experience;
  std::string_view mentions;
};

void each_usable_classification(const Board& board, Moment as_of, Span period, std::optional<Jsonb*> cut,
                                const std::function<void(const Classification&)>& visit);

} // namespace merit::pg
