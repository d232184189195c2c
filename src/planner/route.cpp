#include "berth/planner/route.h"

#include "ways.h"

namespace berth::planner {
namespace {

Failure check(const Problem& problem, const Options& options) {
  const bool is_valid = find_fault(options).empty() && find_fault(problem).empty();
  return is_valid ? check_ends(problem) : Failure::bad_input;
}

}  // namespace

Polyline find_route(const Problem& problem, const Options& options) {
  if (const Failure failure = check(problem, options); failure != Failure::none)
    return {failure, {}};
  const Vec2 from = horizontal(problem.start.position);
  const Vec2 to = horizontal(problem.goal.position);
  if (standing_gap(problem, from, to) >= options.margin + kLeeway)
    return {Failure::none, {from, to}};
  return find_ways(problem, options, ends_of(problem)).front().route;
}

bool has_straight_route(const Problem& problem, const Options& options) {
  if (check(problem, options) != Failure::none) return false;
  const Vec2 from = horizontal(problem.start.position);
  const Vec2 to = horizontal(problem.goal.position);
  return standing_gap(problem, from, to) >= options.margin + kLeeway ||
         (obstacle_gap(problem, from, to) > 0 &&
          Field(problem, options.margin, ends_of(problem)).is_clear(from, to));
}

}  // namespace berth::planner
