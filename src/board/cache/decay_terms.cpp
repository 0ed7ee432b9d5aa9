#include "board/cache/decay_terms.hpp"

#include <cmath>
#include <numbers>
#include <numeric>

namespace merit {

void spread_into_terms(std::span<const double> amounts, double x, std::span<double> terms) {
  std::array<double, decay_terms> polynomials{1, x};
  for (std::size_t k = 2; k < decay_terms; ++k) {
    polynomials[k] = 2 * x * polynomials[k - 1] - polynomials[k - 2];
  }
  auto next = terms.begin();
  *next++ = amounts.front();
  for (const double amount : amounts.subspan(1)) {
    for (const double polynomial : polynomials) {
      *next++ = amount * polynomial;
    }
  }
}

BucketDecay::BucketDecay(double halvings) {
  for (std::size_t k = 0; k < decay_terms; ++k) {
    factors_[k] = (k == 0 ? 1 : 2) * std::cyl_bessel_i(static_cast<double>(k), halvings * std::numbers::ln2 / 2);
  }
}

double BucketDecay::sum(std::span<const double> terms, std::size_t amount) const {
  return std::inner_product(factors_.begin(), factors_.end(), terms.subspan(width_in_terms(amount)).begin(), 0.0);
}

} // namespace merit
