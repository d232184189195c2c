#pragma once

#include <filesystem>

#include "berth/sim/results.h"
#include "command.h"

namespace berth::cli {

/// Writes a flight's files and prints its summary, whether it was simulated or real. The files go
/// to `archive` too, unless that is empty.
ExitStatus leave_results(const std::filesystem::path& out, const sim::Scenario& scenario,
                         const sim::Flight& flight, const sim::Summary& summary,
                         const std::filesystem::path& archive = {});

}  // namespace berth::cli
