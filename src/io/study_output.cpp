// Writes a study table, and the model that was fitted to a study.
#include <fmt/core.h>

#include "berth/io/arousal_file.h"
#include "berth/io/study_file.h"
#include "berth/io/table.h"
#include "decimals.h"

namespace berth::io {
namespace {

namespace fs = std::filesystem;

/// As a YAML scalar on one line.
std::string in_quotes(std::string_view text) {
  std::string scalar = "'";
  for (const char letter : text) {
    if (letter == '\'') scalar += letter;
    scalar += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return scalar + "'";
}

std::string ridge_text(double ridge) {
  return std::isinf(ridge) ? "left out" : fmt::format("{:.1e}", ridge);
}

}  // namespace

std::string study_csv(const fit::Study& study) {
  std::string text = "subject,t,x,y,z,vx,vy,vz,arousal\n";
  for (const fit::Subject& subject : study.subjects) {
    const std::string name = text_cell(subject.name);
    for (const fit::Observation& row : subject.rows) {
      fmt::format_to(std::back_inserter(text), "{},{},", name, row.time);
      for (const float value : joined(row.position, row.velocity).values) {
        if (row.has_robot()) append_fixed<3>(text, value);
        text += ',';
      }
      if (!std::isnan(row.arousal)) append_fixed<4>(text, row.arousal);
      text += '\n';
    }
  }
  return text;
}

std::string fitted_yaml(const fit::Summary& summary, std::span<const fs::path> sources) {
  std::string text = summary.model.synthetic
                         ? "# Fitted by `berth fit` to a SYNTHETIC study: no person was measured.\n"
                         : "# Fitted by `berth fit`.\n";
  if (!summary.refusal.empty()) text += "refused: " + in_quotes(summary.refusal) + "\n";
  text += arousal_yaml(summary.model);
  std::string names;
  for (const fs::path& source : sources)
    names += (names.empty() ? "" : ", ") + in_quotes(source.filename().string());
  text += fmt::format("provenance:\n  sources: [{}]\n  method: {}\n", names,
                      fit::name_of(summary.method));
  if (summary.samples == 0) return text;
  text += fmt::format(
      "  subjects: {}\n  samples: {}\n  lag: {:.3f}\n  iterations: {}\n  held_out_gain: {:.3f}\n"
      "  vertical_ridge: {}\n  directional_ridge: {}\n  sided_ridge: {}\n  # The least and "
      "greatest of each "
      "feature.\n",
      summary.subjects.size(), summary.samples, summary.lag, summary.likelihoods.size(),
      summary.held_out_gain, ridge_text(summary.ridge.vertical),
      ridge_text(summary.ridge.directional), ridge_text(summary.ridge.sided));
  for (std::size_t i = 0; i < summary.features.size(); ++i) {
    text += fmt::format("  {}: [{:.2f}, {:.2f}]\n", arousal::kFeatureNames[i],
                        summary.features[i].low, summary.features[i].high);
  }
  return text;
}

}  // namespace berth::io
