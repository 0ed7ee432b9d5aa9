// Sums up a log of measurements, for all the components of a formula at once.
#include "methods/custom/series.hpp"

#include <algorithm>

#include "board/cache/pg/cut_reader.hpp"
#include "board/pg/format.hpp"
#include "methods/custom/pg/decayed_cache.hpp"
#include "pg/call.hpp"
#include "pg/memory.hpp"

using namespace merit;
using namespace merit::pg;

namespace {

struct Measurement {
  std::int64_t id;
  SeriesKey key;
  Moment at;
  double value;
  double weight;
};

// Finds the columns by name in a query's first row, so that the query needs no projection.
template <class Visit> RowVisitor as_measurements(Visit visit) {
  struct Positions {
    int id, series, at, value, weight;
  };
  return [visit, in = std::optional<Positions>()](const Row& row) mutable {
    if (!in) {
      in = {row.position("id"), row.position("series"), row.position("measured_at"), row.position("value"),
            row.position("weight")};
    }
    visit(Measurement{row.get<std::int64_t>(in->id), SeriesKey(row.get<std::int64_t>(in->series)),
                      row.get<Moment>(in->at), row.get<double>(in->value), row.get<double>(in->weight)});
  };
}

// Until a board of format 1 is upgraded, only its table retractions has them, and its cache still holds them.
IdRanges void_ids(const Board& board, std::optional<Jsonb*> cut) {
  IdRanges ids;
  select(!has_older_format(board.schema())
             ? "SELECT ids FROM " + board.qualified("void_ids") + "('measurements', $1)"
             : "SELECT range_agg(int8range(measurement_id, measurement_id, '[]')) FROM " +
                   board.qualified("retractions") + " WHERE merit.within($1, 'retractions', id)",
         {cut}, [&](const Row& row) { ids = row.maybe<IdRanges>(0).value_or(IdRanges{}); });
  return ids;
}

class SampleWriter {
public:
  SampleWriter(Call call, Oid facts) : rows_(call), facts_(facts), board_(facts) {}

  void from_cache(std::span<const Component> components) {
    const CacheReader reader(facts_);
    Tally tally = empty_tally(reader.width());
    reader.each_unfolded([&](const Fact& fact) {
      if (fact.key && counting(components, SeriesKey(*fact.key), fact.at) != nullptr) {
        tally.add(*fact.key, fact.amounts);
      }
    });
    write_widening(components, tally, [&](Window more) { reader.add_folded(more, tally); });
  }

  void from_cut(std::span<const Component> components, Jsonb* cut) {
    std::vector edges{components.front().window.until};
    for (const Component& component : components) {
      edges.push_back(component.window.since);
    }
    const Cache cache(facts_);
    Tally tally = empty_tally(cache.width());
    const CutReader reader(cache, "measurements", cut, std::move(edges), CutReader::Grain::any);
    write_widening(components, tally, [&](Window more) { reader.add(more, tally); });
  }

  void from_log(std::span<const Component> components, std::optional<Jsonb*> cut) {
    DecayedSeries series(memory());
    const Window widest = components.back().window;
    const IdRanges retracted = void_ids(board_, cut);
    // A filter, join or projection here would each cost more than the same work does below.
    select_once(
        "SELECT * FROM " + board_.qualified("measurements") +
            " WHERE measured_at > $2 AND measured_at <= $3 AND merit.within($1, 'measurements', id)",
        {cut, widest.since, widest.until}, as_measurements([&](const Measurement& one) {
          const Component* component = counting(components, one.key, one.at);
          if (component != nullptr && !retracted.holds(one.id)) {
            series.try_emplace(one.key.number(), component->half_life).first->second.add(one.at, one.value, one.weight);
          }
        }));
    write(series, widest.until);
  }

  // Returns the components that the cache cannot serve.
  std::span<Component> decayed_from_cache(std::span<Component> components) {
    const CacheReader reader(facts_);
    require_width(reader.width());
    const auto rest = std::stable_partition(components.begin(), components.end(),
                                            [&](const Component& one) { return serves_decay(reader, one); });
    if (const std::span served(components.begin(), rest); !served.empty()) {
      write(pg::decayed_from_cache(reader, served), served.front().window.until);
    }
    return {rest, components.end()};
  }

private:
  void require_width(std::size_t width) const {
    if (width != 4) {
      throw Error(sqlstate::wrong_object, quote(relation_name(facts_)) + " is not a view of measurements",
                  "Undo the change to the board's own objects.");
    }
  }

  [[nodiscard]] Tally empty_tally(std::size_t width) const {
    require_width(width);
    return {width, memory()};
  }

  // Each longer window adds to the sums of the one before, so that no bucket is read twice.
  void write_widening(std::span<const Component> components, const Tally& tally,
                      const std::function<void(Window)>& add_to_tally) {
    Moment reached = components.front().window.until;
    for (const Component& component : components) {
      if (component.window.since < reached) {
        add_to_tally({component.window.since, reached});
        reached = component.window.since;
      }
      write_cells(component, tally);
    }
  }

  void write_cells(const Component& component, const Tally& tally) {
    for (std::size_t cell = 0; cell < tally.size(); ++cell) {
      const SeriesKey key(tally.key(cell));
      if (key.component() != component.hash) {
        continue;
      }
      check_for_interrupts();
      write(key, series_sums(tally.sums(cell)).sample());
    }
  }

  void write(const DecayedSeries& series, Moment as_of) {
    for (const auto& [number, sums] : series) {
      write(SeriesKey(number), sums.sample(as_of));
    }
  }

  void write(SeriesKey key, const Sample& sample) {
    rows_.add({key.number(), sample.size, sample.total_weight, sample.mean, sample.effective_size});
  }

  ResultRows rows_;
  Oid facts_;
  Board board_;
};

} // namespace

MERIT_FUNCTION(merit_measured_samples) {
  SampleWriter writer(call, call.required<RelationId>(0, "facts").oid);
  const auto as_of = call.required<Moment>(1, "as_of");
  const auto cut = call.maybe<Jsonb*>(3);
  auto components = components_of(call.required<Jsonb*>(2, "params"), as_of, Source::keeper);
  const QuerySettings settings(QuerySettings::Plans::cheapest);
  const Board board(call.get<RelationId>(0).oid);
  const bool may_use_cache = !cut && (!has_older_format(board.schema()) || void_ids(board, cut).ranges.empty());
  const bool has_sums = may_use_cache || CutReader::serves(board, cut);
  const auto unsummed = std::stable_partition(components.begin(), components.end(),
                                              [&](const Component& one) { return has_sums && !one.half_life; });
  if (const std::span<const Component> summed(components.begin(), unsummed); !summed.empty()) {
    cut ? writer.from_cut(summed, *cut) : writer.from_cache(summed);
  }
  std::span rest(unsummed, components.end());
  if (may_use_cache && !rest.empty()) {
    rest = writer.decayed_from_cache(rest);
  }
  if (!rest.empty()) {
    writer.from_log(rest, cut);
  }
  return 0;
}

MERIT_FUNCTION(merit_series_key) {
  return call.result(SeriesKey(call.get<std::string_view>(0), call.get<std::int32_t>(1)).number());
}

MERIT_FUNCTION(merit_place_in_range) {
  return call.result(place_in_range(call.get<double>(0), call.get<double>(1), call.get<double>(2)));
}
