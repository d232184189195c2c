// A scenario, a sweep, an arousal model or a dynamics model, told apart by a key that each must
// have. Each form feed starts a `--set`.
#include <vector>

#include "berth/io/arousal_file.h"
#include "berth/io/dynamics_file.h"
#include "berth/sim/scenario.h"
#include "berth/sweep/design.h"
#include "harness.h"
#include "sweep/axis.h"

namespace berth::fuzz {
namespace {

/// Puts the project's own files where the seeds' names for them lead.
bool copy_named_files() {
  for (const std::string folder : {"configs", "models"}) {
    for (const auto& file : std::filesystem::directory_iterator(BERTH_SOURCE_DIR "/" + folder)) {
      if (!file.is_regular_file()) continue;
      for (const char* prefix : {"", ".._", ".._models_", ".._.._models_"}) {
        copy_file(file, prefix + file.path().filename().string());
      }
    }
  }
  return true;
}

void try_sweep(const std::filesystem::path& path, std::span<const std::string> overrides) {
  const sweep::Design design = sweep::read_design(path, overrides);
  for (const sweep::Parameter& parameter : design.parameters) {
    const sweep::Axis axis(parameter);
    expect(axis.level_in(design.settings - 1) < axis.levels().size(), "each value has a level");
  }
}

}  // namespace

void try_input(std::string_view bytes) {
  [[maybe_unused]] static const bool kCopied = copy_named_files();
  std::string text = confined(std::string(bytes));
  std::vector<std::string> overrides;
  for (std::size_t at = text.rfind('\f'); at != std::string::npos; at = text.rfind('\f')) {
    overrides.push_back(text.substr(at + 1));
    text.resize(at);
  }
  const std::filesystem::path path = write_file("input.yaml", text);
  const auto has = [&](std::string_view key) { return text.find(key) != std::string::npos; };
  if (has("terms:")) {
    io::read_arousal_model(path);
  } else if (has("inputs:")) {
    const dynamics::LinearModel model = io::read_dynamics_model(path);
    const auto copy = write_file("copy.yaml", io::dynamics_model_text(model));
    expect(io::read_dynamics_model(copy).a == model.a, "a model reads back exactly");
  } else if (has("scenario:")) {
    try_sweep(path, overrides);
  } else {
    sim::read_scenario(path, overrides);
  }
}

}  // namespace berth::fuzz
