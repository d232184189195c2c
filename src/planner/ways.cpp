#include "ways.h"

#include "tangent_search.h"
#include "travel.h"

namespace berth::planner {
namespace {

double length_of(const Way& way) {
  return way.route.ok() ? planner::length_of(way.route.points) : kInfinity;
}

double toll_of(const Stretch& stretch) { return kDetourPerMargin * stretch.squeeze; }

/// The route through those gaps, too tight for the margin, that each save more than their toll.
std::optional<Way> find_short_cut(const Problem& problem, const Options& options, const Ends& ends,
                                  const Way& roomy) {
  constexpr int kMostTrials = 12;  // each is a search, and the gaps after them stay open
  const double least_saving = kDetourPerMargin * minimum(options.margin, kLeeway);
  if (options.margin == 0 || !roomy.field.may_close_a_gap() ||
      length_of(roomy) - norm(line_between(ends).along) < least_saving)
    return std::nullopt;
  Options bare = options;
  bare.margin = 0;
  const Way tight = find_way(problem, bare, ends);
  if (length_of(roomy) - length_of(tight) < least_saving) return std::nullopt;

  const std::vector<Stretch> stretches = roomy.field.stretches_of(tight.route.points);
  const auto is_worth_trying = [&](const Stretch& stretch) {
    return stretch.squeeze > 0 && length_of(tight) + toll_of(stretch) < length_of(roomy);
  };
  if (std::none_of(stretches.begin(), stretches.end(), is_worth_trying)) return std::nullopt;

  std::vector<Line> cuts(stretches.size());
  std::transform(stretches.begin(), stretches.end(), cuts.begin(),
                 [](const Stretch& stretch) { return stretch.line; });
  Way best = find_way(problem, options, ends, cuts);
  double toll = 0;
  int trials = 0;
  for (std::size_t i = cuts.size(); i-- > 0;) {
    if (stretches[i].squeeze == 0) continue;
    if (++trials <= kMostTrials) {
      std::vector<Line> fewer = cuts;
      fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(i));
      Way without = find_way(problem, options, ends, fewer);
      if (length_of(without) < length_of(best) + toll_of(stretches[i])) {
        best = std::move(without);
        cuts = std::move(fewer);
        continue;
      }
    }
    toll = maximum(toll, toll_of(stretches[i]));
  }
  best.toll = toll;
  if (toll == 0 || length_of(best) + toll > length_of(roomy)) return std::nullopt;
  return best;
}

}  // namespace

Way find_way(const Problem& problem, const Options& options, const Ends& ends,
             std::span<const Line> short_cuts) {
  Way way{Field(problem, options.margin, ends, short_cuts), {}};
  way.route =
      shortest_path(way.field, horizontal(ends[0].inner), horizontal(ends[1].inner), options);
  return way;
}

std::vector<Way> find_ways(const Problem& problem, const Options& options, const Ends& ends) {
  Way roomy = find_way(problem, options, ends);
  std::vector<Way> ways;
  if (roomy.route.ok()) {
    if (auto short_cut = find_short_cut(problem, options, ends, roomy))
      ways.push_back(std::move(*short_cut));
  }
  ways.push_back(std::move(roomy));
  return ways;
}

}  // namespace berth::planner
