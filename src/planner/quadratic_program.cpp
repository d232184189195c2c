#include "quadratic_program.h"

#include <algorithm>

namespace berth::planner {
namespace {

constexpr double kTolerance = 1e-7;
constexpr double kNearlyActive = -0.05;

}  // namespace

QuadraticSolver::Breach QuadraticSolver::breach_of(const QuadraticProgram& program,
                                                   const QuadraticProgram::Cone& cone) const {
  const double radius = cone.radius + cone.growth * x_.back();
  const int size = program.size;
  const double* slopes = &program.slopes[cone.row * size];
  Vec2 vector{program.rows[cone.row].value + radius, 0};
  for (int i = 0; i < size; ++i) vector = vector + x_[i] * Vec2{slopes[i], slopes[size + i]};
  const InscribedPolygon::Side side = polygon_.side_towards(vector);
  return {cone.row, dot(side.normal, vector) - side.distance * radius, &cone, side};
}

bool QuadraticSolver::is_active(const Breach& breach) const {
  return std::any_of(forces_.begin(), forces_.end(), [&](const Force& force) {
    return force.row == breach.row && force.side == breach.side.index;
  });
}

// Most rows never matter, so all of them are read only when those being watched are satisfied.
QuadraticSolver::Breach QuadraticSolver::most_violated(const QuadraticProgram& program) {
  Breach worst{.value = kTolerance};
  const auto is_violated = [&](int row) {
    const double value = program.value_at(row, x_);
    if (value > worst.value) worst = {row, value};
    return value > kTolerance;
  };
  const auto is_left = [&](const QuadraticProgram::Cone* cone) {
    const Breach breach = breach_of(program, *cone);
    if (breach.value > worst.value && !is_active(breach)) worst = breach;
    return breach.value > kTolerance;
  };
  for (const int row : watched_) {
    if (standings_[row] == Standing::watched) is_violated(row);
  }
  // Neighbouring cones are much alike, so one side mends many; those are watched no longer.
  for (std::size_t i = watched_cones_; i-- > 0;) {
    if (!is_left(cones_[i])) std::swap(cones_[i], cones_[--watched_cones_]);
  }
  if (worst.row >= 0) return worst;
  for (int row = 0; row < std::ssize(program.rows); ++row) {
    if (standings_[row] != Standing::distant || !is_violated(row)) continue;
    standings_[row] = Standing::watched;
    watched_.push_back(row);
  }
  for (std::size_t i = watched_cones_; i < cones_.size(); ++i) {
    if (is_left(cones_[i])) std::swap(cones_[i], cones_[watched_cones_++]);
  }
  return worst;
}

void QuadraticSolver::activate(const QuadraticProgram& program, const Breach& breach) {
  const int size = program.size;
  const int row = breach.row;
  const auto slopes = program.slopes.begin() + row * size;
  normals_.insert(normals_.end(), slopes, slopes + size);
  const std::span<double> normal = std::span(normals_).last(size);
  double value = program.rows[row].value;
  if (breach.cone != nullptr) {
    const auto& [along, across] = breach.side.normal.values;
    const double of_radius = along - breach.side.distance;
    for (int i = 0; i < size; ++i) normal[i] = along * normal[i] + across * slopes[size + i];
    normal.back() += of_radius * breach.cone->growth;
    value = along * value + of_radius * breach.cone->radius;
  } else {
    standings_[row] = Standing::active;
  }
  hessian_.whiten(normal);
  forces_.push_back({row, 0, breach.side.index});
  overruns_.push_back(value + inner(normal.data(), free_.data(), size));

  scratch_.resize(forces_.size());
  for (int i = 0; i < std::ssize(forces_); ++i) {
    scratch_[i] = inner(&normals_[i * size], normal.data(), size);
  }
  // The second term keeps rows that depend on each other from being lost in rounding.
  const double compliance = program.rows[row].compliance + 1e-13 * scratch_.back();
  scratch_.back() += compliance;
  dual_.append(scratch_, compliance);
}

// Moves the multipliers to the active rows' optimum, releasing each row that would start to pull.
void QuadraticSolver::balance() {
  const int size = hessian_.size();
  for (;;) {
    scratch_ = overruns_;
    dual_.solve(scratch_);
    int released = -1;
    double share = 1;
    for (int i = 0; i < std::ssize(forces_); ++i) {
      const double now = forces_[i].multiplier;
      if (scratch_[i] < 0 && now <= share * (now - scratch_[i])) {
        share = now / (now - scratch_[i]);
        released = i;
      }
    }
    for (int i = 0; i < std::ssize(forces_); ++i) {
      forces_[i].multiplier += share * (scratch_[i] - forces_[i].multiplier);
    }
    if (released < 0) return;
    if (forces_[released].side == 0) standings_[forces_[released].row] = Standing::watched;
    forces_.erase(forces_.begin() + released);
    overruns_.erase(overruns_.begin() + released);
    normals_.erase(normals_.begin() + released * size, normals_.begin() + (released + 1) * size);
    dual_.remove(released);
  }
}

// One step's program is much like the last, so the same limits are likely to bind. Each vector has
// been turned since, to point at the polygon's first vertex.
void QuadraticSolver::warm_start(const QuadraticProgram& program, std::span<const Force> last) {
  for (const Force& force : last) {
    if (force.side == 0) continue;
    const auto cone = std::partition_point(program.cones.begin(), program.cones.end(),
                                           [&](const auto& any) { return any.row < force.row; });
    if (cone == program.cones.end() || cone->row != force.row) continue;
    const Breach guess{force.row, 0, &*cone, polygon_.side_towards({1, 1e-9 * force.side})};
    if (program.rows[force.row].value >= kNearlyActive && !is_active(guess))
      activate(program, guess);
  }
  balance();
}

std::span<const double> QuadraticSolver::solve(const QuadraticProgram& program,
                                               std::span<const double> metric, double damping) {
  const int size = program.size;
  hessian_.clear();
  free_.resize(size);
  scratch_.resize(size);
  for (int i = 0; i < size; ++i) {
    for (int j = 0; j <= i; ++j) {
      scratch_[j] = program.hessian[i * size + j] + damping * metric[i * size + j];
    }
    hessian_.append(scratch_);
    free_[i] = -program.gradient[i];
  }
  hessian_.whiten(free_);

  dual_.clear();
  std::swap(forces_, last_forces_);
  forces_.clear();
  normals_.clear();
  overruns_.clear();
  watched_.clear();
  standings_.assign(program.rows.size(), Standing::distant);
  cones_.clear();
  watched_cones_ = 0;
  for (const QuadraticProgram::Cone& cone : program.cones) {
    standings_[cone.row] = standings_[cone.row + 1] = Standing::in_cone;
    cones_.push_back(&cone);
  }
  for (int row = 0; row < std::ssize(program.rows); ++row) {
    if (standings_[row] == Standing::in_cone || program.rows[row].value < kNearlyActive) continue;
    standings_[row] = Standing::watched;
    watched_.push_back(row);
  }

  warm_start(program, last_forces_);
  for (int steps_left = 100 + 10 * size;; --steps_left) {
    x_ = free_;
    for (int i = 0; i < std::ssize(forces_); ++i) {
      const double multiplier = forces_[i].multiplier;
      for (int j = 0; j < size; ++j) x_[j] -= multiplier * normals_[i * size + j];
    }
    hessian_.colour(x_);
    const Breach breach = most_violated(program);
    if (breach.row < 0 || steps_left == 0) return x_;
    activate(program, breach);
    balance();
    if (!is_active(breach)) return x_;  // only rounding is left
  }
}

}  // namespace berth::planner
