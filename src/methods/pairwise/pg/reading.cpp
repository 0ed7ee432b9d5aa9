#include "methods/pairwise/pg/reading.hpp"

#include "board/cache/pg/cut_reader.hpp"
#include "board/pg/params.hpp"
#include "methods/pairwise/pg/covariates.hpp"
#include "pg/json_field.hpp"

namespace merit::pg {
namespace {

using namespace pairwise;

Window window_at(Moment as_of, Jsonb* params) {
  if (!is_finite(as_of)) {
    throw Error(sqlstate::bad_time, "as_of " + spell(as_of) + " is not a moment", "Give a finite time.");
  }
  const bool has_start = !JsonField(params, "formula")["window"].is_null();
  return {clamped(has_start ? as_of - span(params, "window") : Moment::min()), as_of};
}

// The lower of its weights, so that neither subject's bound is passed.
double weight_of(const Damping& damping, Day day, Pair pair, Voter voter) {
  return std::min(damping.weight(day, pair.a, voter), damping.weight(day, pair.b, voter));
}

bool has_votes(const Tally& games) {
  for (std::size_t cell = 0; cell < games.size(); ++cell) {
    if (voter_in(games.key(cell)) != Voter::unmarked) {
      return true;
    }
  }
  return false;
}

} // namespace

GamesReading::GamesReading(Call call)
    : params_(call.required<Jsonb*>(2, "params")), request_{.facts = call.required<RelationId>(0, "facts").oid,
                                                            .log = "comparisons",
                                                            .window =
                                                                window_at(call.required<Moment>(1, "as_of"), params_),
                                                            .rules = surge_rules(params_),
                                                            .cut = call.maybe<Jsonb*>(3)},
      board_(request_.facts), covariates_(covariate_names(params_)) {
  if (Cache(request_.facts).width() != amount_count) {
    throw Error(sqlstate::wrong_object, quote(relation_name(request_.facts)) + " does not hold comparisons",
                "Give a board's view comparison_facts.");
  }
}

std::optional<Damping> GamesReading::damping() const {
  DampingRequest sides = request_;
  sides.facts = board_.relation("side_facts");
  return sides.rules ? std::optional(by_subject(sides, *sides.rules)) : std::nullopt;
}

void GamesReading::each_pair_on(const std::pmr::set<Day>& days, const SumsVisitor& visit) const {
  const Window window = request_.window;
  const auto visit_wanted = [&](Moment at, std::int64_t key, std::span<const double> amounts) {
    if (window.holds(at) && days.contains(day_of(at))) {
      visit(at, key, amounts);
    }
  };
  if (request_.cut) {
    each_logged_day(request_, Cache(request_.facts), window, visit_wanted);
    return;
  }
  const CacheReader reader(request_.facts);
  reader.each_unfolded([&](const Fact& fact) {
    if (fact.key) {
      visit_wanted(fact.at, *fact.key, fact.amounts);
    }
  });
  Tally pairs(amount_count, memory());
  for (const Day day : days) {
    const Moment eve = Moment(day) - Span(1);
    const Window part{std::max(window.since, eve), std::min(window.until, eve + std::chrono::days(1))};
    pairs.clear();
    reader.add_folded(part, pairs);
    for (std::size_t cell = 0; cell < pairs.size(); ++cell) {
      visit(part.until, pairs.key(cell), pairs.sums(cell));
    }
  }
}

void GamesReading::set_apart_damped(const Damping& damping, Results& results) const {
  const auto set_apart = [&](std::int64_t key, std::span<const double> amounts, double weight) {
    results.add(Pair::of(subject_in(key)), amounts, weight, {});
    results.plain().add(key, std::array{-amounts[games_played], -amounts[games_won], -amounts[games_lost]});
  };

  std::pmr::set<Day> capped_days(memory());
  for (const auto& [subject_day, weight] : damping.day_weights()) {
    capped_days.insert(subject_day.second);
  }
  if (!capped_days.empty()) {
    each_pair_on(capped_days, [&](Moment at, std::int64_t key, std::span<const double> amounts) {
      const Pair pair = Pair::of(subject_in(key));
      if (voter_in(key) != Voter::unmarked && weight_of(damping, day_of(at), pair, Voter::regular) < 1) {
        set_apart(key, amounts, weight_of(damping, day_of(at), pair, voter_in(key)));
      }
    });
  }

  // What is left of a pair's newcomers weighs the same on every day.
  const auto share_of = [&](std::int32_t subject) {
    const auto found = damping.newcomer_weights().find(subject);
    return found == damping.newcomer_weights().end() ? 1 : found->second;
  };
  for (std::size_t cell = 0; cell < results.plain().size(); ++cell) {
    const std::int64_t key = results.plain().key(cell);
    const Pair pair = Pair::of(subject_in(key));
    const double weight = voter_in(key) == Voter::newcomer ? std::min(share_of(pair.a), share_of(pair.b)) : 1;
    if (weight < 1 && results.plain().sums(cell)[games_played] > 0) {
      set_apart(key, results.plain().sums(cell), weight);
    }
  }
}

void GamesReading::read_sums(Results& results) const {
  const Window window = request_.window;
  const Cache cache(request_.facts);
  if (request_.cut) {
    CutReader(cache, request_.log, *request_.cut, {window.since, window.until}, CutReader::Grain::any)
        .add(window, results.plain());
  } else {
    CacheReader(request_.facts).add(window, results.plain());
  }
  if (const auto damped = has_votes(results.plain()) ? damping() : std::nullopt) {
    set_apart_damped(*damped, results);
  }
}

void GamesReading::read_log(Results& results) const {
  std::optional<Damping> damped;
  std::vector<double> values(covariates_.size());
  const auto add = [&](const Row& row) {
    const Pair given{row.get<std::int32_t>(0), row.get<std::int32_t>(1)};
    const Pair pair = values.empty() ? given.in_order() : given;
    const auto winner = row.get<std::string_view>(2);
    const std::int32_t winner_id = winner == "a" ? given.a : winner == "b" ? given.b : 0;
    const std::array<double, amount_count> amounts{1, winner_id == pair.a ? 1.0 : 0, winner_id == pair.b ? 1.0 : 0};

    double weight = 1;
    if (const Voter voter = voter_of(row.maybe<bool>(4)); voter != Voter::unmarked && request_.rules) {
      weight = weight_of(damped ? *damped : damped.emplace(*damping()), day_of(row.get<Moment>(3)), pair, voter);
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i] = covariate_in(row.maybe<Jsonb*>(5), covariates_[i]);
    }
    if (weight == 1 && values.empty()) {
      results.plain().add(voter_key(pair.key(), Voter::unmarked), amounts);
    } else {
      results.add(pair, amounts, weight, values);
    }
  };
  // Rows with covariates are not merged, and a sum's last digits depend on the order of its terms.
  const QuerySettings settings(QuerySettings::Plans::cheapest);
  select_once("SELECT a_id, b_id, winner, compared_at, newcomer, covariates FROM " +
                  board_.qualified("counted_comparisons") + "($1, $2, $3)" + (values.empty() ? "" : " ORDER BY id"),
              {request_.window.since, request_.window.until, request_.cut}, add);
}

std::vector<Contender> GamesReading::contenders(std::span<const std::int64_t> ids) const {
  std::vector<Contender> found;
  const QuerySettings settings(QuerySettings::Plans::cheapest);
  select_joined("SELECT id, category, is_listed FROM " + board_.qualified("contenders") + "($1, $2, $3) ORDER BY id",
                {request_.window.until, request_.cut, ids}, [&](const Row& row) {
                  found.push_back({row.get<std::int32_t>(0), to_utf8(row.get<std::string_view>(1)), row.get<bool>(2)});
                });
  return found;
}

std::vector<Category> GamesReading::categories() const {
  Results results(covariates_.size(), memory());
  if (covariates_.empty() && (!request_.cut || CutReader::serves(board_, request_.cut))) {
    read_sums(results);
  } else {
    read_log(results);
  }
  return results.by_category(contenders(results.subject_ids()));
}

} // namespace merit::pg
