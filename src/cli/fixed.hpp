#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <string>

namespace merit::cli {

// With so many decimals, and never "-0".
inline std::string fixed(double number, int decimals) {
  std::array<char, 400> digits;
  const bool rounds_to_zero = std::abs(number) * std::pow(10, decimals) <= 0.5;
  return {
      digits.data(),
      std::to_chars(digits.begin(), digits.end(), rounds_to_zero ? 0 : number, std::chars_format::fixed, decimals).ptr};
}

} // namespace merit::cli
