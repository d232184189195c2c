// Writes numbers with a fixed count of decimals. A table has millions, and going by way of integers
// takes a fraction of the time of printing them as floating point.
#pragma once

#include <array>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <string>

namespace berth::io {

inline constexpr std::ptrdiff_t kLongestNumber = 24;

/// Needs room for `kLongestNumber` characters, and returns the end of those that it wrote.
template <int kDecimals>
char* put_fixed(char* out, double value) {
  constexpr std::uint64_t kScale =
      std::array{1, 10, 100, 1000, 10'000, 100'000, 1'000'000}[kDecimals];
  char* const limit = out + kLongestNumber;
  if (!(std::abs(value) < 1e12)) return std::to_chars(out, limit, value).ptr;
  const auto scaled = static_cast<std::uint64_t>(std::rint(std::abs(value) * kScale));
  *out = '-';
  out += static_cast<int>(value < 0 && scaled > 0);
  char* point = std::to_chars(out, limit - 1, scaled / kScale).ptr;
  char* end = std::to_chars(point, limit, static_cast<std::uint32_t>(kScale + scaled % kScale)).ptr;
  *point = '.';  // over the leading 1 that kept the zeros
  return end;
}

template <int kDecimals>
void append_fixed(std::string& text, double value) {
  std::array<char, kLongestNumber> number{};
  text.append(number.data(), put_fixed<kDecimals>(number.data(), value) - number.data());
}

}  // namespace berth::io
