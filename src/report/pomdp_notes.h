// What a user of `berth pomdp` should know about a result.
#pragma once

#include "berth/report/pomdp_report.h"

namespace berth::report {

std::vector<std::string> notes_on(const pomdp::Problem& problem, const pomdp::SolveOptions& options,
                                  const pomdp::Solution& solution);
std::vector<std::string> notes_on(const pomdp::Problem& learned, const pomdp::Learner& learner,
                                  const pomdp::Training& training);
std::vector<std::string> notes_on(const pomdp::RiskPlan& plan);

}  // namespace berth::report
