// `summary.json` and `report.html` of `berth pomdp`.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "berth/io/output.h"
#include "berth/pomdp/risk_loop.h"
#include "berth/pomdp/solve.h"
#include "berth/pomdp/training.h"

namespace berth::report {

struct PomdpReport {
  std::vector<io::OutputFile> files;
  std::vector<std::string> notes;  // what the user should know; they are in the files too
};

std::string_view name_of(pomdp::Ending ending);

/// `episode` is a run of the solution's policy.
PomdpReport solve_report(const std::string& title, const pomdp::Problem& problem,
                         const pomdp::SolveOptions& options, const pomdp::Solution& solution,
                         const std::vector<pomdp::EpisodeStep>& episode);

/// `learned` is the model of `training`, and says whether to report its rewards as costs.
PomdpReport learn_report(const std::string& title, const pomdp::Problem& learned,
                         const pomdp::Learner& learner, const pomdp::Training& training);

PomdpReport risk_report(const std::string& title, const pomdp::Problem& problem,
                        const pomdp::RiskOptions& risk, const pomdp::LoopOptions& options,
                        const pomdp::Loop& loop);

}  // namespace berth::report
