#include "eda_names.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <string>
#include <utility>

namespace berth::io {
namespace {

/// The letters of a name in lower case, with spaces round each word.
class Words {
 public:
  explicit Words(std::string_view name) {
    // Micro and ohm each have two code points; micro has a capital, and one byte on Windows.
    // A possessive must not leave S.
    constexpr std::array<std::pair<std::string_view, std::string_view>, 8> kSigns{
        {{"'s ", " "},
         {"\u2019s ", " "},
         {"\u00b5", "u"},
         {"\u03bc", "u"},
         {"\u039c", "u"},
         {"\xb5", "u"},
         {"\u03a9", "ohm"},
         {"\u2126", "ohm"}}};
    while (!name.empty()) {
      const auto* sign = std::find_if(kSigns.begin(), kSigns.end(),
                                      [&](const auto& one) { return name.starts_with(one.first); });
      const auto letter = static_cast<unsigned char>(name.front());
      if (sign != kSigns.end()) {
        text_ += sign->second;
      } else if (std::isalnum(letter) != 0 || letter > 127) {  // a garbled µS must not leave S
        text_ += static_cast<char>(std::tolower(letter));
      } else if (text_.back() != ' ') {
        text_ += ' ';
      }
      name.remove_prefix(sign != kSigns.end() ? sign->first.size() : 1);
    }
    if (text_.back() != ' ') text_ += ' ';
  }

  /// `parts` are separated by '|'. A space in one stands for the edge of a word.
  [[nodiscard]] bool has(std::string_view parts) const {
    const std::size_t bar = parts.find('|');
    return text_.find(parts.substr(0, bar)) != std::string::npos ||
           (bar != std::string_view::npos && has(parts.substr(bar + 1)));
  }
  [[nodiscard]] bool is(std::string_view words) const { return text_ == words; }

 private:
  std::string text_ = " ";
};

template <class Meaning, std::size_t N>
std::optional<Meaning> first_mentioned(
    std::string_view text, const std::array<std::pair<std::string_view, Meaning>, N>& spellings) {
  const Words words(text);
  for (const auto& [parts, meaning] : spellings) {
    if (words.has(parts)) return meaning;
  }
  return std::nullopt;
}

}  // namespace

int skin_likeness(std::string_view name) {
  const Words words(name);
  if (words.has(" range | uncal | tonic | phasic | time|quality")) return 0;
  if (words.has("conductance")) return 3;
  if (words.has("resistance")) return 1;
  return words.has(" eda| gsr| sc |electrodermal|galvanic") ? 2 : 0;
}

int time_likeness(std::string_view name) {
  const Words words(name);
  if (words.has(" uncal | raw |zone")) return 0;
  if (words.is(" t ") || words.is(" time ") || words.has("unix")) return 3;
  if (words.has(" t | time|timestamp|datetime")) return 2;
  return words.has("time | sec | secs | seconds | millis | milliseconds | elapsed ") ? 1 : 0;
}

bool names_resistance(std::string_view name) { return Words(name).has("resistance"); }

bool names_voltage(std::string_view name) { return Words(name).has(" mv | uv | v |volt"); }

std::optional<SkinUnit> skin_unit_in(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, SkinUnit>, 7> kSpellings{{
      {" us | u s | usiemens| micros| micro s| umho|micromho", kMicrosiemens},
      {" ns | n s |nanosiemens", {"nS", 1e-3}},
      {" ms | m s |millisiemens", {"mS", 1e3}},
      {" s | siemens", {"S", 1e6}},
      {" kohm| k ohm|kiloohm|kilohm|kilo ohm", {"kΩ", 1e3, true}},
      {" mohm| m ohm|megaohm|megohm|mega ohm", {"MΩ", 1, true}},
      {" ohm", {"Ω", 1e6, true}},
  }};
  return first_mentioned(text, kSpellings);
}

std::optional<double> seconds_per_unit_in(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, double>, 5> kSpellings{{
      {" ms | msec|millis", 1e-3},
      {" us | usec|micros", 1e-6},
      {" ns | nsec|nanos", 1e-9},
      {" s | sec", 1},
      {" min | minutes ", 60},
  }};
  return first_mentioned(text, kSpellings);
}

}  // namespace berth::io
