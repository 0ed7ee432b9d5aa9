#include "board/surges/pg/damped_facts.hpp"

#include <vector>

#include "board/cache/packed_cells.hpp"
#include "board/cache/pg/cut_reader.hpp"

using namespace merit;
using namespace merit::pg;

void merit::pg::each_logged_day(const DampingRequest& request, const Cache& cache, Window reach,
                                const SumsVisitor& visit) {
  if (CutReader::serves(cache.board(), request.cut)) {
    const CutReader reader(cache, request.log, *request.cut, {reach.since, request.window.since, reach.until},
                           CutReader::Grain::days);
    reader.each_part(reach, [&](Moment at, const Tally& part) {
      for (std::size_t cell = 0; cell < part.size(); ++cell) {
        visit(at, part.key(cell), part.sums(cell));
      }
    });
    return;
  }
  std::string names;
  std::string sums;
  for (std::size_t i = 0; i < cache.width(); ++i) {
    names += ", amount" + std::to_string(i);
    sums += ", sum(amount" + std::to_string(i) + ")";
  }
  const QuerySettings settings(QuerySettings::Plans::cheapest);
  std::array<double, Tally::widest> amounts{};
  select_once("SELECT max(at), key" + sums + " FROM " + cache.board().qualified(cache.name().c_str()) +
                  " AS fact (id, at, key" + names +
                  ") WHERE key IS NOT NULL AND at > $1 AND at <= $2 AND merit.within($4, $5, id)"
                  " AND merit.stands(id, (SELECT ids FROM " +
                  cache.board().qualified("void_ids") +
                  "($5, $4)))"
                  " GROUP BY date_bin('24 hours', at, '2000-01-01 00:00+00'), at > $3, key ORDER BY 1",
              {reach.since, reach.until, request.window.since, request.cut, request.log}, [&](const Row& row) {
                for (std::size_t i = 0; i < cache.width(); ++i) {
                  amounts[i] = row.maybe<double>(2 + static_cast<int>(i)).value_or(0);
                }
                visit(row.get<Moment>(0), row.get<std::int64_t>(1), {amounts.data(), cache.width()});
              });
}

namespace {

DampingRequest request_of(Call call) {
  return {.facts = call.required<RelationId>(0, "facts").oid,
          .log = call.required<std::string_view>(1, "log"),
          .window = {call.required<Moment>(2, "since"), call.required<Moment>(3, "until")},
          .rules = surge_rules(call.required<Jsonb*>(4, "params")),
          .cut = call.maybe<Jsonb*>(5)};
}

// The rules weigh a subject against the sum of the others, so those can be taken for one, which no board has.
Abridgement all_but(std::optional<std::int32_t> subject, std::size_t width) {
  return {subject ? "all but " + std::to_string(*subject) : "all", [subject, width](std::string_view cells) {
            constexpr std::int64_t the_others = -1;
            Tally kept(width, memory());
            std::array<std::array<double, Tally::widest>, 3> others{};
            each_packed_cell(cells, width, [&](std::int64_t key, std::span<const double> amounts) {
              if (subject_in(key) == subject) {
                kept.add(key, amounts);
              } else {
                others[static_cast<std::size_t>(voter_in(key))][0] += amounts[0];
              }
            });
            for (const Voter voter : {Voter::regular, Voter::newcomer}) {
              kept.add(voter_key(the_others, voter), others[static_cast<std::size_t>(voter)]);
            }
            return kept.pack();
          }};
}

void abridge(CacheReader& reader, std::optional<std::int32_t> only) {
  reader.abridge(only ? std::optional(all_but(only, reader.width())) : std::nullopt, all_but({}, reader.width()));
}

Tally undamped_sums(const DampingRequest& request, std::optional<std::int32_t> only) {
  if (request.cut) {
    const Cache cache(request.facts);
    Tally subjects(cache.width(), memory());
    each_logged_day(request, cache, request.window, [&](Moment, std::int64_t key, std::span<const double> amounts) {
      subjects.add(subject_in(key), amounts);
    });
    return subjects;
  }
  CacheReader reader(request.facts);
  abridge(reader, only);
  Tally keys(reader.width(), memory());
  reader.add(request.window, keys);
  Tally subjects(reader.width(), memory());
  for (std::size_t cell = 0; cell < keys.size(); ++cell) {
    subjects.add(subject_in(keys.key(cell)), keys.sums(cell));
  }
  return subjects;
}

} // namespace

Damping merit::pg::by_subject(const DampingRequest& request, const SurgeRules& rules,
                              std::optional<std::int32_t> only) {
  if (request.cut) {
    const Cache cache(request.facts);
    Damping damping(rules, request.window, cache.width(), memory());
    each_logged_day(request, cache, damping.reach(), [&](Moment at, std::int64_t key, std::span<const double> amounts) {
      damping.add_vote(at, subject_in(key), voter_in(key), amounts);
    });
    damping.settle();
    return damping;
  }
  // The cache's cells are in Damping's own form.
  CacheReader reader(request.facts);
  abridge(reader, only);
  Damping damping(rules, request.window, reader.width(), memory());
  reader.each_day(
      request.window, [&](Day day, std::string_view cells) { damping.add_packed(day, cells); },
      damping.first_past_day(), [&](Day day, std::string_view cells) { damping.add_packed_past(day, cells); });
  damping.settle();
  return damping;
}

MERIT_FUNCTION(merit_damped_sums) {
  ResultRows rows(call);
  const DampingRequest request = request_of(call);
  const auto only = call.maybe<std::int32_t>(6);
  std::vector<Value> row;
  const auto add = [&](const DampedVotes& damped) {
    if (!only || damped.subject == *only) {
      add_subject_row(rows, damped, row);
    }
  };
  if (request.rules) {
    by_subject(request, *request.rules, only).each_subject(add);
    return 0;
  }
  const Tally subjects = undamped_sums(request, only);
  for (std::size_t cell = 0; cell < subjects.size(); ++cell) {
    add({subjects.key(cell), subjects.sums(cell)[0], {}, {}, subjects.sums(cell), {}});
  }
  return 0;
}

MERIT_FUNCTION(merit_surge_days) {
  ResultRows rows(call);
  if (const DampingRequest request = request_of(call); request.rules) {
    add_surge_rows(rows, by_subject(request, *request.rules));
  }
  return 0;
}

MERIT_FUNCTION(merit_surge_weights) {
  ResultRows rows(call);
  const DampingRequest request = request_of(call);
  if (!request.rules) {
    return 0;
  }
  const Damping damping = by_subject(request, *request.rules);
  damping.each_surge([&](const Surge& surge) {
    for (const Voter voter : {Voter::unmarked, Voter::regular, Voter::newcomer}) {
      if (const double weight = damping.weight(surge.day, surge.subject, voter); weight < 1) {
        rows.add({voter_key(surge.subject, voter), surge.day, weight});
      }
    }
  });
  return 0;
}
