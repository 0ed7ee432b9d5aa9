// A series is one subject's measurements of one component.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "base/time.hpp"

namespace merit {

// A hash of the component's name above the subject's id, so that a component's keys lie close together.
class SeriesKey {
public:
  explicit SeriesKey(std::int64_t number) : number_(static_cast<std::uint64_t>(number)) {}
  SeriesKey(std::string_view component, std::int32_t subject_id);

  [[nodiscard]] std::int64_t number() const { return static_cast<std::int64_t>(number_); }
  [[nodiscard]] std::uint32_t component() const { return static_cast<std::uint32_t>(number_ >> 32U); }
  [[nodiscard]] std::int32_t subject_id() const { return static_cast<std::int32_t>(number_); }

private:
  std::uint64_t number_;
};

// The cache of ratings has this many bits of a key for the subject.
inline constexpr unsigned rated_subject_bits = 30;

// A series as rating_facts gives it to merit.voter_key, and back.
inline std::int64_t narrowed(SeriesKey series) {
  return (series.number() >> 32U << rated_subject_bits) + series.subject_id();
}
inline SeriesKey widened(std::int64_t narrow) {
  return SeriesKey((narrow >> rated_subject_bits << 32U) + (narrow & ((1 << rated_subject_bits) - 1)));
}

// What a series comes to.
struct Sample {
  std::int64_t size;
  double total_weight;
  double mean;
  double effective_size;
};

struct SeriesSums {
  double size = 0;
  double weight = 0;
  double squared_weight = 0;
  double weighted_value = 0;

  // A damped row is only a `share` of an observation.
  void add(double value, double row_weight, double share) {
    size += 1;
    weight += share * row_weight;
    squared_weight += share * row_weight * row_weight;
    weighted_value += share * row_weight * value;
  }

  // The sums must not be empty. `scale` multiplies every weight.
  [[nodiscard]] Sample sample(double scale = 1) const;
};

// From the amounts of measurement_facts.
inline SeriesSums series_sums(std::span<const double> amounts) {
  return {amounts[0], amounts[1], amounts[2], amounts[3]};
}

// Sums of rows in any order, whose weights may halve with age. Weights are kept relative to a moment
// near the newest row, so a series that ended thousands of half-lives ago still has its mean.
class DecayingSums {
public:
  explicit DecayingSums(std::optional<Span> half_life);

  void add(Moment at, double value, double weight, double share = 1);
  // Of rows whose weights are relative to a moment near them.
  void add(Moment at, const SeriesSums& sums);
  [[nodiscard]] Sample sample(Moment as_of) const;

private:
  [[nodiscard]] double half_lives_to(Moment moment) const;
  [[nodiscard]] double factor_at(Moment at);

  double half_lives_per_tick_;
  Moment reference_;
  SeriesSums sums_;
};

// 0 at `worst`, 1 at `best`, and nothing beyond them.
double place_in_range(double value, double worst, double best);

} // namespace merit
