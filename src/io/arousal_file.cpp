#include "berth/io/arousal_file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "berth/io/yaml.h"

namespace berth::io {
namespace {

using arousal::Attention;

constexpr int kFormat = 1;
constexpr Range kCoveredRange{-1e6, 1e6};
constexpr Range kDeviationRange{1e-12, 1e12};

void read_range(const Yaml& value, Range& range) {
  if (!value.exists()) return;
  if (!value.is_list() || value.items().size() != 2) value.reject("must be [least, greatest]");
  range = {value.items()[0].number(kCoveredRange), value.items()[1].number(kCoveredRange)};
}

arousal::Coverage read_coverage(const Yaml& section) {
  arousal::Coverage coverage;
  read_range(section["distance"], coverage.distance);
  read_range(section["height"], coverage.height);
  read_range(section["climb"], coverage.climb);
  if (section["speed"].exists()) coverage.speed = section["speed"].number(kCoveredRange);
  if (const std::string fault = find_fault(coverage); !fault.empty()) section.reject(fault);
  return coverage;
}

Attention read_attention(const Yaml& section) {
  constexpr Range kChanceRange{1e-12, 1};
  Attention attention{.period = section.required("period").number({1e-9, 1e6}),
                      .lag = section.required("lag").number({0, 60}),
                      .lapse = section.required("lapse").number(kChanceRange),
                      .recovery = section.required("recovery").number(kChanceRange),
                      .noise = section.required("noise").number(kDeviationRange),
                      .noise_growth = section.required("noise_growth").number({0, 1e12})};
  const std::size_t count = section.required("weights").items().size();
  const auto read = [&](std::string_view key, const Range& range, Attention::Components& values) {
    const std::vector<Yaml> items = section.required(key).items();
    if (items.size() != count || count > values.size())
      section[key].reject("weights, means and deviations must be of one length, at most 4");
    for (std::size_t k = 0; k < count; ++k) values[k] = items[k].number(range);
  };
  read("weights", {0, 1}, attention.weights);
  read("means", {-1e12, 1e12}, attention.means);
  read("deviations", kDeviationRange, attention.deviations);
  const double total = std::accumulate(attention.weights.begin(), attention.weights.end(), 0.0);
  if (count == 0 || std::abs(total - 1) > 0.01) section["weights"].reject("must sum to 1");
  return attention;
}

std::string coverage_yaml(const arousal::Coverage& coverage) {
  std::string lines;
  const auto add = [&](std::string_view key, const Range& range, std::string_view comment) {
    if (std::isinf(range.low) && std::isinf(range.high)) return;
    if (range.low == 0 && std::isinf(range.high) && key == "distance") return;
    lines += fmt::format("  {}: [{}, {}]  # {}\n", key, std::max(range.low, kCoveredRange.low),
                         std::min(range.high, kCoveredRange.high), comment);
  };
  add("distance", coverage.distance, "m from the head");
  add("height", coverage.height, "m above the head");
  add("climb", coverage.climb, "m/s");
  if (std::isfinite(coverage.speed)) lines += fmt::format("  speed: {}  # m/s\n", coverage.speed);
  return lines.empty() ? lines : "coverage:  # beyond it, the model turns cautious\n" + lines;
}

/// With a point and a signed exponent, which YAML 1.1 needs to see a number.
std::string scientific(double value) { return fmt::format("{:.9e}", value); }

std::string attention_yaml(const Attention& attention) {
  const auto list = [&](const Attention::Components& values) {
    std::string text;
    for (int k = 0; k < arousal::kMostComponents; ++k) {
      if (attention.weights[k] > 0) text += (text.empty() ? "" : ", ") + scientific(values[k]);
    }
    return text;
  };
  return fmt::format(
      "attention:  # for the live filter\n  period: {:.6f}  # s\n  lag: {:.3f}  # s\n  lapse: {}\n"
      "  recovery: {}\n  noise: {}\n  noise_growth: {}\n  weights: [{}]\n  means: [{}]\n  "
      "deviations: [{}]\n",
      attention.period, attention.lag, scientific(attention.lapse), scientific(attention.recovery),
      scientific(attention.noise), scientific(attention.noise_growth), list(attention.weights),
      list(attention.means), list(attention.deviations));
}

}  // namespace

arousal::Model read_arousal_model(const std::filesystem::path& path) {
  const Yaml file = Yaml::load(path);
  file.expect_format("arousal", kFormat);
  if (file["refused"].exists())
    file["refused"].reject("the data could not support this model, so it must not be flown");

  arousal::Model model;
  model.synthetic = file["synthetic"].is_true();
  if (file["range"].exists()) model.range = file["range"].number(arousal::kEnvelopeRange);
  model.coverage = read_coverage(file["coverage"]);
  if (file["attention"].exists()) model.attention = read_attention(file["attention"]);
  std::set<int> given;
  for (const auto& [name, weight] : file.required("terms").entries()) {
    const std::optional<int> term = arousal::find_term(name);
    if (!term)
      weight.reject("a term is const, or a product of up to three of d ddot x y z vx vy vz");
    if (!given.insert(*term).second) weight.reject("this term is given twice, in another order");
    model.weights[*term] = weight.number(arousal::kWeightRange);
  }
  if (given.empty()) file["terms"].reject("must have at least one term");
  file["provenance"].allow_any_keys();  // for people to read
  file.reject_unknown_keys();
  return model;
}

std::string arousal_yaml(const arousal::Model& model) {
  std::string text = fmt::format("format: {}\nkind: arousal\n", kFormat);
  if (model.synthetic) text += "synthetic: true  # no person was measured\n";
  if (std::isfinite(model.range)) text += fmt::format("range: {}\n", model.range);
  text += coverage_yaml(model.coverage);
  if (model.attention) text += attention_yaml(*model.attention);
  text += "terms:\n";
  // The constant is stored last, and reads best first.
  for (int term = arousal::kTerms - 1; term >= 0; --term) {
    if (model.weights[term] != 0 || term == arousal::kTerms - 1)
      text +=
          fmt::format("  {}: {}\n", arousal::name_of_term(term), scientific(model.weights[term]));
  }
  return text;
}

}  // namespace berth::io
