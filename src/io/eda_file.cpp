#include "berth/io/eda_file.h"

#include "berth/io/input_error.h"
#include "berth/io/text.h"
#include "eda_layout.h"
#include "eda_samples.h"

namespace berth::io {
namespace {

constexpr FileLimits kLimits{2048, 50'000'000};

void check(const EdaFileOptions& options) {
  if (options.rate && !kEdaRates.holds(*options.rate)) {
    throw InputError("rate = " + text_of(*options.rate) + ": " + kEdaRates.rule());
  }
  if (!options.unit.empty() && !skin_unit_in(options.unit)) {
    throw InputError("unit = \"" + excerpt(options.unit) + "\": must be " +
                     std::string(kSkinUnitNames));
  }
}

}  // namespace

EdaFile read_eda(const std::filesystem::path& path, const EdaFileOptions& options) {
  check(options);
  LineReader lines(path, kLimits);
  std::optional<EdaLayout> opensignals = opensignals_layout(lines, options);
  TableReader table(std::move(lines), eda_header_score(options));
  return read_samples(table, opensignals ? std::move(*opensignals) : eda_layout(table, options),
                      options);
}

}  // namespace berth::io
