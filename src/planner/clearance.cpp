#include "clearance.h"

namespace berth::planner {
namespace {

constexpr double kNear = 1;             // m; what is further from the margin does not steer a step
constexpr double kCloseEnough = 0.005;  // m along the path, to a root

/// How far an outline reaches from a line that cuts it, going from a vertex next to the cut until
/// it comes back. It is negative on the side that `normal` points away from.
double overhang(std::span<const Vec2> outline, int vertex, int step, const Vec2& cut,
                const Vec2& normal) {
  const auto count = static_cast<int>(outline.size());
  double furthest = 0;
  for (int i = 0; i < count; ++i) {
    const double height = dot(normal, outline[(vertex + count + i * step) % count] - cut);
    if (height * furthest < 0) break;
    if (std::abs(height) > std::abs(furthest)) furthest = height;
  }
  return furthest;
}

}  // namespace

Clearance::Sample Clearance::sample(double share, const VehicleState& state) const {
  Sample result{share, horizontal(state.position), horizontal(state.velocity), {}, {}};
  if (walker_ != nullptr) {
    const Pose pose = walker_->at(start_time_ + share * flight_->duration);
    result.position = result.position - pose.position;
    result.velocity = result.velocity - pose.velocity;
    result.walk = pose.velocity;
  }
  result.offset = result.position - nearest_on(capsule_->core, result.position);
  return result;
}

/// False position, on a function whose sign differs at the two samples.
template <class Function>
Clearance::Sample Clearance::root_between(Sample low, Sample high, const Function& function,
                                          Weights& weights) const {
  constexpr int kMostSteps = 6;
  Sample middle = low;
  for (int step = 0; step < kMostSteps; ++step) {
    // Keeping off the ends makes it converge at a kink too, as where a walker turns.
    const double edge = step < 2 ? 0.0 : 0.25;
    const double part = clamped(function(low) / (function(low) - function(high)), edge, 1 - edge);
    const double share = low.share + part * (high.share - low.share);
    const Basis basis = basis_at(flight_->path.degree, share);
    middle = sample(share, {flight_->path.weighted(basis.position),
                            (1 / flight_->duration) * flight_->path.weighted(basis.slope)});
    weights = basis.position;
    const double left = function(middle) / (function(high) - function(low));
    if (squared_norm(left * (high.position - low.position)) < squared(kCloseEnough)) break;
    ((function(middle) < 0) == (function(low) < 0) ? low : high) = middle;
  }
  return middle;
}

void Clearance::add(const Sample& sample, const Weights& weights) {
  const double distance = norm(sample.offset);
  if (distance > capsule_->reach() + kNear) return;
  const Vec2 away =
      distance > 1e-9 ? (1 / distance) * sample.offset : left_of(unit(sample.velocity));
  approaches_.push_back({sample.share, weights, distance - capsule_->reach(), capsule_->margin,
                         away, sample.walk, capsule_->outline});
}

// Distance says nothing of how to undo a crossing. The way out is round the smaller part cut off.
bool Clearance::add_crossings() {
  const Line& core = capsule_->core;
  const auto side = [&](const Sample& at) { return cross(core.along, at.position - core.from); };
  bool crossed = false;
  for (std::size_t i = 1; i < samples_.size(); ++i) {
    const Sample& before = samples_[i - 1];
    const Sample& after = samples_[i];
    if ((side(before) < 0) == (side(after) < 0) ||
        squared_norm(before.offset) > 4 * squared_norm(after.position - before.position)) {
      continue;
    }
    Weights weights{};
    const Sample at = root_between(before, after, side, weights);
    const double share = share_along(core, at.position);
    if (share <= 0 || share >= 1) continue;
    const Vec2 left = left_of(unit(at.velocity));
    const Vec2 cut = nearest_on(core, at.position);
    const double behind = overhang(capsule_->outline, capsule_->edge, -1, cut, left);
    const double ahead = overhang(capsule_->outline, capsule_->edge + 1, 1, cut, left);
    const double escape = std::abs(behind) < std::abs(ahead) ? behind : ahead;
    approaches_.push_back({at.share,
                           weights,
                           -std::abs(escape) - capsule_->reach(),
                           capsule_->margin,
                           (escape < 0 ? -1 : 1) * left,
                           {},
                           {}});
    cut_outlines_.push_back(capsule_->outline.data());
    crossed = true;
  }
  return crossed;
}

void Clearance::add_closest(const Sample& before, const Sample& after) {
  const Line& core = capsule_->core;
  const auto is_alongside = [&](const Sample& at) {
    const double share = share_along(core, at.position);
    return share > 0 && share < 1;
  };
  Weights weights{};
  if (is_alongside(before) && is_alongside(after)) {
    // The gap keeps its sign here, should the flight dip through the edge and come back.
    const Vec2 away = unit(before.offset);
    const auto rising = [&](const Sample& at) { return dot(away, at.velocity); };
    const Sample lowest = root_between(before, after, rising, weights);
    approaches_.push_back({lowest.share,
                           weights,
                           dot(away, lowest.offset) - capsule_->reach(),
                           capsule_->margin,
                           away,
                           {},
                           {}});
    return;
  }
  const auto receding = [](const Sample& at) { return at.receding(); };
  Sample closest = root_between(before, after, receding, weights);
  if (walker_ == nullptr) {  // what is left along the path is the root's error
    const Vec2 across = left_of(unit(closest.velocity));
    const Vec2 square = dot(across, closest.offset) * across;
    if (norm(square - closest.offset) < 4 * kCloseEnough) closest.offset = square;
  }
  add(closest, weights);
}

// Past an end and on towards the edge, the distance may fall at both nodes and hide a minimum.
void Clearance::add_ends_passed(const Sample& before, const Sample& after) {
  for (const Vec2& end : {capsule_->core.from, end_of(capsule_->core)}) {
    const auto receding = [&](const Sample& at) { return dot(at.position - end, at.velocity); };
    if (receding(before) >= 0 || receding(after) <= 0 ||
        squared_distance(make_segment(before.position, after.position), end) >
            squared(capsule_->reach() + kNear / 2)) {
      continue;
    }
    Weights weights{};
    const Sample closest = root_between(before, after, receding, weights);
    add(closest, weights);
  }
}

void Clearance::pass(const Capsule& capsule, std::span<const Grid::Node> nodes,
                     std::span<const VehicleState> states) {
  capsule_ = &capsule;
  samples_.resize(nodes.size());
  for (std::size_t i = 0; i < nodes.size(); ++i) samples_[i] = sample(nodes[i].share, states[i]);
  if (!capsule.outline.empty() && add_crossings()) return;

  const auto closes_before = [&](std::size_t i) {
    return i > 0 && i < samples_.size() && samples_[i - 1].receding() < 0 &&
           samples_[i].receding() > 0;
  };
  for (std::size_t i = 0; i < samples_.size(); ++i) {
    const Sample& at = samples_[i];
    if (closes_before(i) &&
        norm(at.offset) < capsule.reach() + kNear + norm(at.position - samples_[i - 1].position)) {
      add_closest(samples_[i - 1], at);
    } else if (i > 0 && !capsule.outline.empty()) {
      add_ends_passed(samples_[i - 1], at);
    }
    // Deep inside, the way out from a node is along the path, which would only tear it apart.
    const double squared_distance = squared_norm(at.offset);
    const bool misleads =
        squared_distance < squared(capsule.reach()) &&
        squared(at.receding()) > 0.25 * squared_distance * squared_norm(at.velocity) &&
        (walker_ == nullptr || (i > 0 && i + 1 < samples_.size()));
    const bool can_move = at.share > 0 && (at.share < 1 || walker_ != nullptr);
    if (can_move && !misleads && squared_distance < squared(capsule.reach() + kNear)) {
      add(at, nodes[i].basis.position);
    }
  }
}

const std::vector<Approach>& Clearance::survey(const Flight& flight, const Grid& grid,
                                               std::span<const VehicleState> states) {
  constexpr std::size_t kRun = 4;  // steps between nodes that share a box
  flight_ = &flight;
  approaches_.clear();
  cut_outlines_.clear();
  const std::span<const Grid::Node> nodes = grid.nodes;
  boxes_.assign((nodes.size() - 1) / kRun, {});
  Box whole;
  for (std::size_t run = 0; run < boxes_.size(); ++run) {
    for (const VehicleState& state : states.subspan(run * kRun, kRun + 1)) {
      boxes_[run].include(horizontal(state.position), kNear);
    }
    whole.include(make_segment(boxes_[run].min, boxes_[run].max));
  }

  walker_ = nullptr;
  scene_.field.tree().for_each_near(whole, [&](int index) {
    const Capsule& capsule = scene_.field.capsules()[index];
    Box box;
    box.include(capsule.core, capsule.reach());
    const auto meets = [&](const Box& other) { return box.meets(other); };
    const auto first = std::find_if(boxes_.begin(), boxes_.end(), meets);
    if (first == boxes_.end()) return;
    const auto last = std::find_if(boxes_.rbegin(), boxes_.rend(), meets).base();
    const std::size_t offset = (first - boxes_.begin()) * kRun;
    const std::size_t count = (last - first) * kRun + 1;
    pass(capsule, nodes.subspan(offset, count), states.subspan(offset, count));
  });
  // From inside a polygon, its other edges would push the flight further in.
  std::erase_if(approaches_, [&](const Approach& approach) {
    const std::span<const Vec2> outline = approach.outline;
    if (std::find(cut_outlines_.begin(), cut_outlines_.end(), outline.data()) ==
        cut_outlines_.end()) {
      return false;
    }
    const Vec2 point = horizontal(flight.path.weighted(approach.weights));
    return polygon_gap(point, point, outline.data(), static_cast<int>(outline.size())) < 0;
  });

  const auto first_node_after = [&](double time) {
    const auto is_before = [&](const Grid::Node& node) {
      return start_time_ + node.share * flight.duration < time;
    };
    return std::partition_point(nodes.begin(), nodes.end(), is_before) - nodes.begin();
  };
  const Range time{start_time_, start_time_ + flight.duration};
  for (const Walker* near : scene_.crowd.in_reach_of(whole, time)) {
    const Walker& walker = *near;
    if (!walker.must_be_dodged()) continue;
    // From the node before they appear to the node after they go.
    const auto first = std::max<std::ptrdiff_t>(first_node_after(walker.presence.low) - 1, 0);
    const auto count =
        std::min(first_node_after(walker.presence.high) + 1, std::ssize(nodes)) - first;
    walker_ = &walker;
    pass({make_segment(Vec2{}, Vec2{}), walker.volume.radius, walker.margin},
         nodes.subspan(first, count), states.subspan(first, count));
  }
  return approaches_;
}

}  // namespace berth::planner
