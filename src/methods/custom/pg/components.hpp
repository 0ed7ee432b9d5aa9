// What a formula says about its components.
#pragma once

#include <vector>

#include "methods/custom/series.hpp"
#include "pg/datum.hpp"

namespace merit::pg {

// A keeper measures a component, unless it is public. Then visitors rate it.
enum class Source { keeper, visitors };

struct Component {
  std::string name;
  std::uint32_t hash;
  Window window;
  std::optional<Span> half_life;
};

// From the shortest window to the longest.
std::vector<Component> components_of(Jsonb* params, Moment as_of, Source source);

// The component in which a row counts, if any.
const Component* counting(std::span<const Component> components, SeriesKey key, Moment at);

bool has_public_component(Jsonb* params);

std::string component_name(std::string_view given);

// The values that can be logged.
struct Accepted {
  // Within this, no sum or square of a log's rows can overflow.
  static constexpr double largest = 1e50;

  double least = -largest;
  double most = largest;

  void check(double value, std::string_view component, std::string_view subject) const;
};

// Raises unless the formula has the component, with this source.
Accepted accepted_by(Jsonb* params, std::string_view component, Source source);

} // namespace merit::pg
