#include "height_band.h"

#include <map>

#include "travel.h"

namespace berth::planner {
namespace {

// A polynomial cannot turn a corner and then hold a height exactly, so it is given some play.
constexpr double kPlay = 0.02;         // m
constexpr double kPlayPerRate = 0.3;   // m for each m/s of an end's vertical speed
constexpr double kCruisingPlay = 0.5;  // m above the floor, after a start or before a goal below it
constexpr double kLeastSlope = 0.5;    // of the floor, up from a low end

/// Height against the distance along a route, linear between knots.
class Profile {
 public:
  Profile(double length, double first, double last) : knots_{{0, first}, {length, last}} {}

  [[nodiscard]] const std::map<double, double>& knots() const { return knots_; }

  [[nodiscard]] double at(double distance) const {
    const auto after = knots_.upper_bound(distance);
    const auto before = std::prev(after);
    if (after == knots_.end()) return before->second;
    return std::lerp(before->second, after->second,
                     (distance - before->first) / (after->first - before->first));
  }

  /// Over a stretch of the route. Its two ends stay as they are.
  void keep_within(const Range& stretch, const Range& heights) {
    const Range inside{kShortest, knots_.rbegin()->first - kShortest};
    for (const double distance : {stretch.low, stretch.high}) {
      if (inside.holds(distance) && !heights.holds(at(distance))) knots_[distance] = at(distance);
      for (auto& [where, height] : knots_) {
        if (inside.holds(where) && stretch.holds(where))
          height = clamped(height, heights.low, heights.high);
      }
    }
  }

 private:
  static constexpr double kShortest = 1e-6;  // m

  std::map<double, double> knots_;
};

/// The distances along a route at which it first enters a disc and last leaves it; low is above
/// high if it never does.
Range stretch_within(std::span<const Vec2> route, const Vec2& center, double radius) {
  Range stretch{kInfinity, -kInfinity};
  double distance = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Vec2 along = route[i] - route[i - 1];
    const Vec2 seen = seen_along(unit(along), center - route[i - 1]);
    const double half = std::sqrt(maximum(squared(radius) - squared(seen[1]), 0.0));
    const Range part{maximum(seen[0] - half, 0.0), minimum(seen[0] + half, norm(along))};
    if (part.low < part.high)
      stretch = {minimum(stretch.low, distance + part.low), distance + part.high};
    distance += norm(along);
  }
  return stretch;
}

}  // namespace

void HeightBand::Limits::keep_within(const Range& needed) {
  if (!needed.holds(heights.low)) floor_slope = {};
  heights = {clamped(heights.low, needed.low, needed.high),
             clamped(heights.high, needed.low, needed.high)};
}

HeightBand::HeightBand(const Problem& problem, double margin, const Ends& ends) : ends_(ends) {
  const Bounds& bounds = problem.bounds;
  floor_ = cruising_floor(problem);
  if (floor_ > -kInfinity)
    floor_ = clamped(bounds.min[2] + margin, floor_, (bounds.min[2] + bounds.max[2]) / 2);
  const double spare = minimum(kCruisingPlay, (bounds.max[2] - floor_) / 2);
  cruising_ = floor_ + spare / 3;

  const Vec2 rates{problem.start.velocity[2], problem.goal.velocity[2]};
  for (int i = 0; i < 2; ++i) {
    const auto [low, high] = std::minmax(ends[i].outer[2], ends[i].inner[2]);
    const double play = kPlay + kPlayPerRate * std::abs(rates[i]);
    end_floors_[i] = low - play;
    heights_ = {minimum(heights_.low, low - play),
                std::max({heights_.high, high + play, low < floor_ ? floor_ + spare : high})};
  }
  const double height = ends[0].outer[2];
  is_level_ =
      problem.axes == 2 || (rates == Vec2{} && height == ends[1].outer[2] && height >= floor_);
}

HeightBand::Limits HeightBand::limits_at(const Vec2& place) const {
  Limits limits{{minimum(floor_ + kPlay, heights_.high - 2 * kPlay), heights_.high}, {}};
  for (int i = 0; i < 2; ++i) {
    const Vec2 away = place - nearest_on(ends_[i].line(), place);
    const double ramp = end_floors_[i] + kLeastSlope * norm(away);
    if (ramp < limits.heights.low) limits = {{ramp, heights_.high}, kLeastSlope * unit(away)};
  }
  limits.keep_within(heights_);
  return limits;
}

std::vector<Vec3> HeightBand::lift(std::span<const Vec2> route, const Crowd& crowd) const {
  const double length = length_of(route);
  const Vec3& from = ends_[0].inner;
  const Vec3& to = ends_[1].inner;
  if (length == 0 || is_level_) {
    std::vector<Vec3> vertices;
    for (const Vec2& point : route) vertices.push_back({point[0], point[1], from[2]});
    vertices.back()[2] = to[2];
    return vertices;
  }
  Profile profile(length, from[2], to[2]);
  if (minimum(from[2], to[2]) < floor_) {
    // At 45° from a low end, as far as the cruising height or until the two ramps meet.
    const double height = minimum(cruising_, (from[2] + to[2] + length) / 2);
    const Range stretch{maximum(height - from[2], 0.0), length - maximum(height - to[2], 0.0)};
    profile.keep_within(stretch, {height, kInfinity});
  }
  for (const Walker* walker : crowd.crossed_near(box_round(route), {0, 0})) {
    if (!walker->stands) continue;
    profile.keep_within(stretch_within(route, walker->at(0).position, walker->reach()),
                        *walker->crossing);
  }

  constexpr double kApart = 1e-6;  // m
  std::vector<Vec3> vertices{from};
  double begin = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    const Vec2 along = route[i] - route[i - 1];
    const double end = begin + norm(along);
    for (const auto& [distance, height] : profile.knots()) {
      if (!Range{begin + kApart, end - kApart}.holds(distance)) continue;
      const Vec2 point = route[i - 1] + (distance - begin) * unit(along);
      vertices.push_back({point[0], point[1], height});
    }
    vertices.push_back({route[i][0], route[i][1], profile.at(end)});
    begin = end;
  }
  return vertices;
}

}  // namespace berth::planner
