#include "methods/custom/series.hpp"

#include <algorithm>
#include <cmath>

#include "base/checks.hpp"

namespace merit {
namespace {

// A row this many half-lives past the reference becomes the reference, long before a square could overflow.
constexpr double farthest_ahead = 64;

// FNV-1a. Logs store it, so it must be the same on every platform and in every release.
std::uint32_t name_hash(std::string_view name) {
  std::uint32_t hash = 2166136261U;
  for (const char letter : name) {
    hash = (hash ^ static_cast<unsigned char>(letter)) * 16777619U;
  }
  return hash;
}

} // namespace

SeriesKey::SeriesKey(std::string_view component, std::int32_t subject_id)
    : number_(std::uint64_t{name_hash(component)} << 32U | static_cast<std::uint32_t>(subject_id)) {}

Sample SeriesSums::sample(double scale) const {
  return {static_cast<std::int64_t>(size), without_dust(weight * scale), without_dust(weighted_value / weight),
          std::min(std::max(weight * weight / squared_weight, 1.0), size)};
}

DecayingSums::DecayingSums(std::optional<Span> half_life)
    : half_lives_per_tick_(half_life ? 1 / static_cast<double>(half_life->count()) : 0) {}

double DecayingSums::half_lives_to(Moment moment) const {
  // Exact within 285 years of 2000, and unlike integers it cannot overflow beyond.
  const auto ticks = [](Moment one) { return static_cast<double>(one.time_since_epoch().count()); };
  return (ticks(moment) - ticks(reference_)) * half_lives_per_tick_;
}

double DecayingSums::factor_at(Moment at) {
  double ahead = half_lives_to(at);
  if (sums_.size == 0 || ahead > farthest_ahead) [[unlikely]] {
    const double scale = sums_.size == 0 ? 0 : std::exp2(-ahead);
    sums_ = {sums_.size, sums_.weight * scale, sums_.squared_weight * scale * scale, sums_.weighted_value * scale};
    reference_ = at;
    ahead = 0;
  }
  return std::exp2(ahead);
}

void DecayingSums::add(Moment at, double value, double weight, double share) {
  sums_.add(value, weight * factor_at(at), share);
}

void DecayingSums::add(Moment at, const SeriesSums& sums) {
  const double factor = factor_at(at);
  sums_ = {sums_.size + sums.size, sums_.weight + factor * sums.weight,
           sums_.squared_weight + factor * factor * sums.squared_weight,
           sums_.weighted_value + factor * sums.weighted_value};
}

Sample DecayingSums::sample(Moment as_of) const { return sums_.sample(std::exp2(-half_lives_to(as_of))); }

double place_in_range(double value, double worst, double best) {
  const double width = finite("range width", finite("best", best) - finite("worst", worst));
  if (width == 0) {
    refuse_number("best", best, "different from worst");
  }
  return without_dust(std::clamp((finite("value", value) - worst) / width, 0.0, 1.0));
}

} // namespace merit
