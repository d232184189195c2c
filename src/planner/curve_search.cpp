#include "curve_search.h"

#include "optimiser.h"
#include "prover.h"
#include "seeds.h"
#include "travel.h"

namespace berth::planner {
namespace {

constexpr int kDetours = 8;  // that are optimised, at an effort of 1
constexpr int kLeastDetours = 2;
constexpr int kWindowDetours = 3;
constexpr int kTriesPerDetour = 12;
constexpr int kCoarsePieces = 4;
constexpr int kFinePieces = 16;
constexpr double kFarBehind = 1.25;    // times the duration that the guide promised
constexpr double kNearEnough = 0.012;  // over the least that a leg could cost
constexpr int kSteps = 20;
constexpr double kTolerance = 1e-3;

/// Enough that nobody fits between two nodes.
int panels_for(const Vehicle& vehicle, std::span<const Vec3> guide) {
  constexpr double kPanelLength = 3;  // m
  return static_cast<int>(clamped(travel_length(vehicle, guide) / kPanelLength, 7.0, 64.0));
}

/// The seconds that it adds to the straight line, at full speed.
double detour_of(const Vehicle& vehicle, std::span<const Vec3> guide) {
  return travel_length(vehicle, guide) / vehicle.max_speed -
         vehicle.speed_share(guide.back() - guide.front());
}

/// A detour is free while another limit or a wait sets the pace, so between equal costs the shorter
/// path wins.
double rank_of(const Solution& solution) {
  constexpr int kChords = 8;
  constexpr double kLengthPower = 0.02;
  double length = 1e-9;
  for (int i = 0; i < kChords; ++i) {
    const Bezier<Vec3>& path = solution.flight.path;
    length += norm(path.at((i + 1.0) / kChords) - path.at(i / double{kChords}));
  }
  return solution.cost * std::pow(length, kLengthPower);
}

class CurveSearch {
 public:
  CurveSearch(const Scene& scene, const Leg& leg, std::span<const Vec3> guide)
      : scene_(scene),
        leg_(leg),
        effort_(scene.options.effort),
        graded_(leg.start.velocity != Vec3{} || leg.goal.velocity != Vec3{}),
        panels_(panels_for(scene.problem.vehicle, guide)),
        detour_(graded_ ? 0 : detour_of(scene.problem.vehicle, guide)),
        coarse_(scene.options.degree, panels_, kCoarsePieces, graded_),
        seeds_(scene, leg, coarse_, guide),
        optimiser_(scene, leg) {}

  /// The guide's own seed, and then detours unless nothing could do much better.
  void race(Breadth breadth) {
    const Flight first = seeds_.along_guide();
    run(first);
    const Solution leader = finishers_.front();
    const bool troubled =
        leader.cost > minimum(1.01 * leader.flight.duration, kFarBehind * first.duration);
    if (leader.feasible && !troubled && breadth == Breadth::window) return;
    // With nobody and nothing about, the leg costs this much; and no way round is shorter than the
    // guide's, unless that has a stop or a run-up in it.
    const double floor =
        optimiser_.improve(first, coarse_, {kSteps, kTolerance, kInfinity, true}).cost + detour_;
    const auto is_unbeatable = [&] { return best_cost_ < floor * (1 + kNearEnough / effort_); };
    // A whole flight past anything always has a few rivals to show, if only sketched.
    const Problem& problem = scene_.problem;
    const bool passes_anything =
        !problem.discs.empty() || !problem.polygons.empty() || !scene_.crowd.empty();
    const int least = breadth == Breadth::whole && passes_anything ? kLeastDetours : 0;
    const int most = effort_ * (breadth == Breadth::whole ? kDetours : kWindowDetours);
    const int count = is_unbeatable() ? least : most;
    if (!is_unbeatable()) {
      if (const auto other = seeds_.past_walkers_the_other_way()) run(*other);
    }
    for (const Flight& seed : seeds_.detours(kTriesPerDetour * count, count)) {
      if (!is_unbeatable()) {
        run(seed);
      } else if (std::ssize(finishers_) <= least) {
        run(seed, 1);
      }
    }
  }

  std::optional<Flight> pick(Breadth breadth, std::vector<Alternative>* rejected) {
    std::stable_sort(
        finishers_.begin(), finishers_.end(), [](const Solution& a, const Solution& b) {
          return std::pair(!a.feasible, rank_of(a)) < std::pair(!b.feasible, rank_of(b));
        });
    std::optional<Flight> winner;
    for (const Solution& finisher : finishers_) {
      if (!winner) {
        winner = finish(finisher, breadth);
        if (winner) continue;
      }
      if (rejected != nullptr && finisher.cost < kInfinity) {
        rejected->push_back({{{finisher.flight.curve()}}, finisher.cost, is_safe(finisher.flight)});
      }
    }
    return winner;
  }

 private:
  void run(const Flight& seed) { run(seed, kSteps + 2 * (effort_ - 1)); }

  void run(const Flight& seed, int steps) {
    const double rival = choose(effort_ == 1, best_cost_, kInfinity);
    finishers_.push_back(optimiser_.improve(seed, coarse_, {steps, kTolerance / effort_, rival}));
    if (finishers_.back().feasible) best_cost_ = minimum(best_cost_, finishers_.back().cost);
  }

  [[nodiscard]] bool is_safe(const Flight& flight) const {
    return planner::is_safe(scene_.problem, flight, leg_.start_time, scene_.crowd.kept_away());
  }

  /// Polishes on a finer grid, which has both truer costs and tighter hulls.
  std::optional<Flight> finish(const Solution& finisher, Breadth breadth) {
    const auto holds = [&](const Solution& solution) {
      return solution.feasible && is_safe(solution.flight);
    };
    if (breadth == Breadth::window && holds(finisher)) return finisher.flight;
    if (!fine_) fine_.emplace(scene_.options.degree, 3 * panels_, kFinePieces, graded_);
    // A cubic has only its duration to find, which is cheap to do exactly.
    const double tolerance = scene_.options.degree == 3 ? 1e-13 : kTolerance / 3 / effort_;
    const Solution polished =
        optimiser_.improve(finisher.flight, *fine_, {kSteps * effort_, tolerance});
    if (holds(polished)) return polished.flight;
    if (holds(finisher)) return finisher.flight;
    return std::nullopt;
  }

  const Scene& scene_;
  const Leg& leg_;
  int effort_;
  bool graded_;
  int panels_;
  double detour_;  // s
  Grid coarse_;
  std::optional<Grid> fine_;
  Seeds seeds_;
  Optimiser optimiser_;
  std::vector<Solution> finishers_;
  double best_cost_ = kInfinity;  // of those that are feasible
};

}  // namespace

std::optional<Flight> find_curve(const Scene& scene, const Leg& leg, std::span<const Vec3> guide,
                                 Breadth breadth, std::vector<Alternative>* rejected) {
  CurveSearch search(scene, leg, guide);
  search.race(breadth);
  return search.pick(breadth, rejected);
}

}  // namespace berth::planner
