// Measurements with a half-life, summed from the cache's buckets for decay.
#pragma once

#include <unordered_map>

#include "board/cache/pg/bucket_kind.hpp"
#include "methods/custom/pg/components.hpp"

namespace merit::pg {

using DecayedSeries = std::pmr::unordered_map<std::int64_t, DecayingSums>;

// Whether some of the cache's buckets are narrow enough for the component's half-life.
bool serves_decay(const CacheReader& reader, const Component& component);

// It must serve all the components, which come from the shortest window to the longest.
DecayedSeries decayed_from_cache(const CacheReader& reader, std::span<const Component> components);

} // namespace merit::pg
