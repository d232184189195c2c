#include <array>

#include "berth/io/eda_file.h"
#include "decimals.h"

namespace berth::io {

std::string eda_csv(const eda::Decomposition& decomposition) {
  constexpr std::size_t kUsualRow = 54;
  std::string text = "t,conductance,tonic,phasic,activation,contact\n";
  text.reserve(text.size() + kUsualRow * decomposition.times.size());
  std::array<char, 8 * kLongestNumber> line{};
  for (std::size_t row = 0; row < decomposition.times.size(); ++row) {
    char* out = line.data();
    for (const double value :
         {decomposition.times[row], decomposition.conductance[row], decomposition.tonic[row],
          decomposition.phasic[row], decomposition.activation[row]}) {
      out = put_fixed<6>(out, value);
      *out++ = ',';
    }
    *out++ = decomposition.usable[row] ? '1' : '0';
    *out++ = '\n';
    text.append(line.data(), out - line.data());
  }
  return text;
}

}  // namespace berth::io
