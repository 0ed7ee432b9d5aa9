#include "methods/custom/pg/decayed_cache.hpp"

#include "board/cache/packed_cells.hpp"
#include "pg/memory.hpp"

namespace merit::pg {
namespace {

// Of measurement_facts.
enum Amount : std::uint8_t { samples, weight, squared_weight, weighted_value };

double halvings_in(BucketKind kind, const Component& component) {
  return std::chrono::duration<double>(kind.width) / *component.half_life;
}

// A squared weight halves twice as often as a weight.
bool serves(BucketKind kind, const Component& component) {
  return 2 * halvings_in(kind, component) <= BucketDecay::most_halvings;
}

class DecayedReading {
public:
  explicit DecayedReading(const CacheReader& reader) : reader_(reader) {}

  void add_fact(std::span<const Component> components, const Fact& fact) {
    if (const Component* component = fact.key ? counting(components, SeriesKey(*fact.key), fact.at) : nullptr) {
      sums_of(*fact.key, *component).add(fact.at, series_sums(fact.amounts));
    }
  }

  // The window lies in those of all the components.
  void add_folded(std::span<const Component> components, Window window, std::span<const BucketKind> kinds) {
    if (kinds.empty()) {
      reader_.each_folded(window, [&](const Fact& fact) { add_fact(components, fact); });
      return;
    }
    const bool is_fine = std::ranges::all_of(components, [&](const Component& one) { return serves(kinds[0], one); });
    for (const Window edge : is_fine ? add_buckets(components, window, kinds[0]) : CacheReader::Edges{window}) {
      add_folded(components, edge, kinds.subspan(1));
    }
  }

  DecayedSeries take() { return std::move(series_); }

private:
  DecayingSums& sums_of(std::int64_t key, const Component& component) {
    return series_.try_emplace(key, component.half_life).first->second;
  }

  CacheReader::Edges add_buckets(std::span<const Component> components, Window window, BucketKind kind) {
    std::vector<std::pair<BucketDecay, BucketDecay>> decays;
    for (const Component& component : components) {
      decays.emplace_back(halvings_in(kind, component), 2 * halvings_in(kind, component));
    }
    return reader_.each_whole(kind, window, [&](Moment bucket, std::string_view cells) {
      each_packed_cell(cells, width_in_terms(reader_.width()), [&](std::int64_t key, std::span<const double> terms) {
        const auto found = std::ranges::find(components, SeriesKey(key).component(), &Component::hash);
        if (found != components.end()) {
          const auto& [plain, squared] = decays[static_cast<std::size_t>(found - components.begin())];
          sums_of(key, *found)
              .add(bucket + kind.width / 2, {terms[samples], plain.sum(terms, weight),
                                             squared.sum(terms, squared_weight), plain.sum(terms, weighted_value)});
        }
      });
    });
  }

  const CacheReader& reader_;
  DecayedSeries series_{memory()};
};

} // namespace

bool serves_decay(const CacheReader& reader, const Component& component) {
  const auto kinds = decay_kinds_of(reader.progress());
  return !kinds.empty() && serves(kinds.back(), component);
}

DecayedSeries decayed_from_cache(const CacheReader& reader, std::span<const Component> components) {
  DecayedReading reading(reader);
  reader.each_unfolded([&](const Fact& fact) { reading.add_fact(components, fact); });
  // What each window adds to the one before is read once, for it and all the longer ones.
  const auto kinds = decay_kinds_of(reader.progress());
  for (Moment reached = components.front().window.until; !components.empty(); components = components.subspan(1)) {
    if (const Moment since = components.front().window.since; since < reached) {
      reading.add_folded(components, {since, reached}, kinds);
      reached = since;
    }
  }
  return reading.take();
}

} // namespace merit::pg
