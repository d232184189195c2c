#include "berth/io/arousal_file.h"

#include <set>

#include "berth/io/yaml.h"

namespace berth::io {

arousal::Model read_arousal_model(const std::filesystem::path& path) {
  constexpr int kFormat = 1;
  const Yaml file = Yaml::load(path);
  if (file["kind"].exists() && file["kind"].text() != "arousal")
    file["kind"].reject("must be arousal");
  if (file["format"].exists() && file["format"].integer({1, 1e9}) > kFormat) {
    file["format"].reject("comes from a later version of Berth; this one reads format 1");
  }

  arousal::Model model;
  if (file["range"].exists()) model.range = file["range"].number(arousal::kEnvelopeRange);
  std::set<int> given;
  for (const auto& [name, weight] : file.required("terms").entries()) {
    const std::optional<int> term = arousal::find_term(name);
    if (!term)
      weight.reject("a term is const, or a product of up to three of d ddot x y z vx vy vz");
    if (!given.insert(*term).second) weight.reject("this term is given twice, in another order");
    model.weights[*term] = weight.number(arousal::kWeightRange);
  }
  if (given.empty()) file["terms"].reject("must have at least one term");
  file.reject_unknown_keys();
  return model;
}

}  // namespace berth::io
