// Sums from which a bucket's total under any slow exponential decay follows, to rounding.
//
// Let x be a row's time in its bucket, from -1 to 1. With the Chebyshev polynomials T and the Bessel functions I,
//   exp(r x) = I_0(r) + 2 I_1(r) T_1(x) + 2 I_2(r) T_2(x) + ...
// so a bucket keeps the sums of amount * T_k(x), which do not depend on the rate r. Since |T_k| <= 1 and
// I_(k+1) <= I_k r / (2k + 2), the terms after the first ten change no row's factor by more than a share of
//   2 I_10(r) exp(r) / (1 - r / 22),
// which is under 1e-13 for r <= 0.4, and under 1e-16 for r <= 0.2.
#pragma once

#include <array>
#include <span>

namespace merit {

inline constexpr std::size_t decay_terms = 10;

// A row's first amount is a count, which does not decay. Each of the others becomes its terms.
constexpr std::size_t width_in_terms(std::size_t width) { return 1 + (width - 1) * decay_terms; }
void spread_into_terms(std::span<const double> amounts, double x, std::span<double> terms);

class BucketDecay {
public:
  // How often a row's factor may halve from a bucket's end to its start: r is then just under 0.4.
  static constexpr double most_halvings = 8.0 / 7;

  explicit BucketDecay(double halvings);

  // The sum of one amount, where a row in the middle of the bucket has the factor 1.
  [[nodiscard]] double sum(std::span<const double> terms, std::size_t amount) const;

private:
  std::array<double, decay_terms> factors_{};
};

} // namespace merit
