// Where a file keeps skin conductance, as its first lines tell. Everything here throws
// `InputError`.
#pragma once

#include "berth/io/eda_file.h"
#include "eda_names.h"
#include "table_reader.h"

namespace berth::io {

inline constexpr Range kEdaRates{1, 100'000};  // Hz

struct EdaLayout {
  struct Source {
    std::string name;
    std::size_t place = 0;
  };
  enum class Clock { none, stamps, counter };

  std::string device;
  Source signal;
  std::optional<SkinUnit> unit;

  Clock clock = Clock::none;
  Source time;  // if there is a clock
  std::optional<double> rate;
  int counter_period = 0;  // 0 if unknown
  double start_time = 0;

  std::vector<std::string> notes;
};

/// Takes the header off an OpenSignals file. Nothing if `lines` are of another kind.
std::optional<EdaLayout> opensignals_layout(LineReader& lines, const EdaFileOptions& options);

/// For every other kind of file: what its header is like, and then its layout.
HeaderScore eda_header_score(const EdaFileOptions& options);
EdaLayout eda_layout(TableReader& table, const EdaFileOptions& options);

/// Asks the user to choose one of `names`, after `problem`.
[[noreturn]] void ask_for_column(const LineReader& file, const std::string& problem, Names names);

}  // namespace berth::io
