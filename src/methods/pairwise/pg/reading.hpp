// The games that count at a moment, each at its weight.
#pragma once

#include <set>

#include "board/surges/pg/damped_facts.hpp"
#include "methods/pairwise/results.hpp"

namespace merit::pg {

class GamesReading {
public:
  // From the arguments (facts, as_of, params, cut).
  explicit GamesReading(Call call);

  [[nodiscard]] Jsonb* params() const { return params_; }
  [[nodiscard]] const std::vector<std::string>& covariates() const { return covariates_; }

  [[nodiscard]] std::vector<pairwise::Category> categories() const;

  // Its amounts are a subject's votes, and its wins less its losses. Without surges in the formula there is none.
  [[nodiscard]] std::optional<Damping> damping() const;

private:
  void each_pair_on(const std::pmr::set<Day>& days, const SumsVisitor& visit) const;
  void set_apart_damped(const Damping& damping, pairwise::Results& results) const;
  void read_sums(pairwise::Results& results) const;
  void read_log(pairwise::Results& results) const;
  [[nodiscard]] std::vector<pairwise::Contender> contenders(std::span<const std::int64_t> ids) const;

  Jsonb* params_;
  DampingRequest request_;
  Board board_;
  std::vector<std::string> covariates_;
};

} // namespace merit::pg
