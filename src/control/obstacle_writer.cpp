#include "obstacle_writer.h"

#include <algorithm>
#include <cmath>

#include "berth/world/distance.h"
#include "outline.h"

namespace berth::control {
namespace {

using Vertex = Vec<float, 2>;

constexpr int kFewCorners = 8;
constexpr float kDockingDistance = 3;  // m

double distance_to_box(const Vec2& point, const Polygon& polygon) {
  return norm(make_vec<2>([&](int axis) {
    return std::max({polygon.min()[axis] - point[axis], point[axis] - polygon.max()[axis], 0.0});
  }));
}

}  // namespace

ObstacleWriter::ObstacleWriter(const Options& options)
    : options_(options), shortlist_(options.capacity.edges) {}

std::size_t ObstacleWriter::most_bytes(const Options& options) {
  const int edges = options.capacity.edges;
  return ProblemBuffer::room_for<DiscHazard>(edges) +
         ProblemBuffer::room_for<PolygonHazard>(edges) + edges * ProblemBuffer::room_for<Vertex>(1);
}

void ObstacleWriter::write(const Input& input, const Situation& situation, const Reach& reach,
                           ProblemBuffer& buffer, Status& status) noexcept {
  const Vec3& origin = situation.state.position;
  margin_ = buffer.problem().obstacles.margin + buffer.problem().clearance;
  shortlist(input, horizontal(origin), reach, status);
  write_shapes(input, horizontal(origin), reach, buffer, status);
  write_fence(input.bounds, origin, reach, buffer.problem(), status);
  find_tight_place(situation, reach, buffer.problem());
}

// The margin would hold the vehicle off a goal beside a wall, or out of a gap that its route takes.
void ObstacleWriter::find_tight_place(const Situation& situation, const Reach& reach,
                                      Problem& problem) const noexcept {
  constexpr int kStride = 3;
  float& least = problem.margins_at_goal.obstacles = 1;
  const auto consider = [&](const Vec<float, 3>& place) {
    const float gap = gap_at(problem, place);
    const float share =
        std::max(gap - problem.clearance, 0.0F) / (problem.obstacles.margin + 1e-9F);
    if (gap < 0 || share >= least) return;  // A place inside an obstacle cannot be reached anyway.
    least = share;
    problem.tight_place = place;
  };
  if (norm(problem.goal) < reach.farthest() + kDockingDistance &&
      situation.intent.state != Guidance::standing_off)
    consider(problem.goal);
  for (int step = 0; step < problem.route.count / 2; step += kStride)
    consider(problem.at(problem.route)[step].position);
}

void ObstacleWriter::shortlist(const Input& input, const Vec2& origin, const Reach& reach,
                               Status& status) noexcept {
  const double clearance = options_.vehicle.radius + margin_;
  std::size_t index = 0;
  const auto offer = [&](bool usable, double distance) {
    status.bad_input |= !usable;
    const int first_step = usable ? reach.first_step(distance - clearance) : options_.horizon;
    if (first_step < options_.horizon) shortlist_.offer({first_step, distance, index});
    ++index;
  };
  shortlist_.clear();
  for (const Disc& disc : input.discs) {
    offer(disc.is_usable(), norm(disc.center - origin) - disc.radius);
  }
  for (const Polygon& polygon : input.polygons) {
    offer(polygon.is_usable(), distance_to_box(origin, polygon));
  }
  status.over_capacity |= shortlist_.overflowed();
}

void ObstacleWriter::write_shapes(const Input& input, const Vec2& origin, const Reach& reach,
                                  ProblemBuffer& buffer, Status& status) noexcept {
  const auto kept = shortlist_.sorted();
  const auto is_disc = [&](const auto& entry) { return entry.index < input.discs.size(); };
  const auto polygon_of = [&](const auto& entry) -> const Polygon& {
    return input.polygons[entry.index - input.discs.size()];
  };
  const int most_discs = static_cast<int>(std::count_if(kept.begin(), kept.end(), is_disc));
  Problem& problem = buffer.problem();
  problem.discs = {buffer.append<DiscHazard>(most_discs).offset, 0};
  problem.polygons = {
      buffer.append<PolygonHazard>(static_cast<int>(kept.size()) - most_discs).offset, 0};

  const double near = options_.vehicle.radius + margin_ + reach.top_speed() * options_.step;
  const double in_reach = reach.farthest() + near + kDockingDistance;
  int edges_left = options_.capacity.edges;
  std::int64_t edges = 0;
  for (const Shortlist::Entry& entry : kept)
    edges += is_disc(entry) ? 1 : Outline(polygon_of(entry), origin, in_reach).corners();
  const bool is_crowded = edges > edges_left;
  status.over_capacity |= is_crowded;

  for (const Shortlist::Entry& entry : kept) {
    StepSchedule& first_step = buffer.at(problem.schedule)[entry.first_step];
    if (edges_left == 0) return;
    if (is_disc(entry)) {
      const Disc& disc = input.discs[entry.index];
      buffer.at(problem.discs)[problem.discs.count++] = {
          take<float, 2>(disc.center - origin), static_cast<float>(squared(disc.radius + near)),
          static_cast<float>(disc.radius)};
      ++first_step.discs;
      --edges_left;
      continue;
    }
    const Polygon& polygon = polygon_of(entry);
    Outline outline(polygon, origin, in_reach);
    // Half of the room is left for what comes after, which may well be nearer than its far side.
    if (is_crowded &&
        !outline.narrow_to(std::max(edges_left / 2, std::min(edges_left, kFewCorners))))
      continue;
    const auto vertices = buffer.append<Vertex>(outline.corners());
    Vertex* vertex = buffer.at(vertices);
    outline.for_each_corner([&](const Vec2& corner) { *vertex++ = take<float, 2>(corner); });
    buffer.at(problem.polygons)[problem.polygons.count++] = {
        take<float, 2>(polygon.min() - origin - Vec2{near, near}),
        take<float, 2>(polygon.max() - origin + Vec2{near, near}), vertices};
    ++first_step.polygons;
    edges_left -= vertices.count;
  }
}

void ObstacleWriter::write_fence(const Bounds& bounds, const Vec3& origin, const Reach& reach,
                                 Problem& problem, Status& status) const noexcept {
  double gap = kInfinity;
  for (int axis = 0; axis < options_.axes; ++axis) {
    const bool usable = bounds.min[axis] < bounds.max[axis];
    status.bad_input |= !usable;
    const double low = usable ? bounds.min[axis] - origin[axis] : -kInfinity;
    const double high = usable ? bounds.max[axis] - origin[axis] : kInfinity;
    problem.fence_min[axis] = static_cast<float>(std::clamp(low, -1e10, 1e10));
    problem.fence_max[axis] = static_cast<float>(std::clamp(high, -1e10, 1e10));
    gap = std::min({gap, -low, high});
  }
  problem.fence_first_step = reach.first_step(gap - margin_);
}

float ObstacleWriter::gap_at(const Problem& problem, const Vec<float, 3>& place) const noexcept {
  const Vertex point = horizontal(place);
  float gap = options_.axes == 2 ? fence_gap(point, problem.fence_min, problem.fence_max)
                                 : fence_gap(place, problem.fence_min, problem.fence_max);
  for (const DiscHazard& disc : std::span(problem.at(problem.discs), problem.discs.count)) {
    if (squared_norm(point - disc.center) > disc.squared_near) continue;
    gap = std::min(gap, disc_gap(point, point, disc.center, disc.radius + problem.vehicle_radius));
  }
  for (const auto& polygon : std::span(problem.at(problem.polygons), problem.polygons.count)) {
    if (fence_gap(point, polygon.near_min, polygon.near_max) < 0) continue;
    gap = std::min(gap,
                   polygon_gap(point, point, problem.at(polygon.vertices), polygon.vertices.count) -
                       problem.vehicle_radius);
  }
  return gap;
}

}  // namespace berth::control
