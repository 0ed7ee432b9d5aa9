#include "core/agent_sums.hpp"

#include <array>

#include "core/checks.hpp"

namespace merit {

CappedReports::CappedReports(double daily_cap, std::pmr::memory_resource* memory)
    : daily_cap_(positive("daily cap", daily_cap)), memory_(memory), pairs_(2, memory) {}

void CappedReports::add_day(const Tally& day) {
  for (std::size_t cell = 0; cell < day.size(); ++cell) {
    const auto sums = day.sums(cell);
    const double scale = daily_cap_ / std::max(daily_cap_, sums[events]);
    pairs_.add(day.key(cell), std::array{scale * sums[reputation], scale * sums[successful_reputation]});
  }
}

Tally CappedReports::by_subject() const {
  Tally subjects(subject_width, memory_);
  for (std::size_t cell = 0; cell < pairs_.size(); ++cell) {
    const auto sums = pairs_.sums(cell);
    subjects.add(pairs_.key(cell) / pair_key(1, 0), std::array{1.0, sums[0], sums[1], sums[0] * sums[0]});
  }
  return subjects;
}

FadingVotes::FadingVotes(Window window, std::pmr::memory_resource* memory)
    : window_(window), seen_(1, memory), subjects_(subject_width, memory) {}

void FadingVotes::add(std::int32_t subject_id, std::int32_t agent_id, bool up, Moment cast_at) {
  const std::size_t voters = seen_.size();
  seen_.add(pair_key(subject_id, agent_id), std::array{1.0});
  if (seen_.size() > voters) {
    const double left = static_cast<double>((cast_at - window_.since).count()) /
                        static_cast<double>((window_.until - window_.since).count());
    subjects_.add(subject_id, std::array{left, up ? left : -left});
  }
}

} // namespace merit
