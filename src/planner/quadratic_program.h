// Small dense quadratic programs whose constraints are springs, so that there is always an answer.
#pragma once

#include <span>
#include <vector>

#include "cholesky.h"
#include "inscribed_polygon.h"

namespace berth::planner {

/// Minimise ½ xᵀ H x + gᵀ x + Σ max(0, value + slopes · x)² / (2 compliance).
struct QuadraticProgram {
  struct Row {
    double value;
    double compliance;
  };

  /// Keeps a vector within a radius, by springs on the sides of an `InscribedPolygon`. `row` is the
  /// vector's length less the radius, and the next row is its sideways part, which is now 0.
  struct Cone {
    int row;
    double radius;
    double growth;  // of the radius with the last variable
  };

  int size = 0;
  std::vector<double> hessian;  // size × size; only the lower triangle is read
  std::vector<double> gradient;
  std::vector<Row> rows;
  std::vector<double> slopes;  // `size` for each row
  std::vector<Cone> cones;

  void reset(int variables) {
    size = variables;
    hessian.assign(size * size, 0);
    gradient.assign(size, 0);
    rows.clear();
    cones.clear();
  }

  /// Returns its slopes, zeroed and valid until the next row is added.
  std::span<double> add_row(double value, double compliance) {
    const std::size_t first = rows.size() * size;
    rows.push_back({value, compliance});
    if (slopes.size() < first + size) slopes.resize(2 * (first + size));
    const std::span<double> added = std::span(slopes).subspan(first, size);
    std::fill(added.begin(), added.end(), 0.0);
    return added;
  }

  [[nodiscard]] double value_at(int row, std::span<const double> x) const {
    return rows[row].value + inner(&slopes[row * size], x.data(), size);
  }
};

/// An active-set method on the dual, which is Lawson and Hanson's non-negative least squares.
class QuadraticSolver {
 public:
  struct Force {
    int row;
    double multiplier;
    int side = 0;  // of the polygon, if the row is a cone's
  };

  /// Adds `damping` × `metric` to the Hessian, which must then be positive definite. The answer is
  /// valid until the next call.
  std::span<const double> solve(const QuadraticProgram& program, std::span<const double> metric,
                                double damping);

  /// The rows that push on the last answer.
  [[nodiscard]] std::span<const Force> forces() const { return forces_; }

 private:
  enum class Standing : char { distant, watched, active, in_cone };

  /// A row, or a side of a cone, and how far the present answer is beyond it.
  struct Breach {
    int row = -1;
    double value = 0;
    const QuadraticProgram::Cone* cone = nullptr;
    InscribedPolygon::Side side{};
  };

  [[nodiscard]] Breach breach_of(const QuadraticProgram& program,
                                 const QuadraticProgram::Cone& cone) const;
  [[nodiscard]] bool is_active(const Breach& breach) const;
  Breach most_violated(const QuadraticProgram& program);
  void activate(const QuadraticProgram& program, const Breach& breach);
  void balance();
  void warm_start(const QuadraticProgram& program, std::span<const Force> last);

  InscribedPolygon polygon_;
  Cholesky hessian_;
  Cholesky dual_;  // of the active rows
  std::vector<Force> forces_;
  std::vector<Force> last_forces_;
  std::vector<double> normals_;   // the active rows' slopes, whitened
  std::vector<double> overruns_;  // their values at the unconstrained minimum
  std::vector<Standing> standings_;
  std::vector<int> watched_;
  std::vector<const QuadraticProgram::Cone*> cones_;  // those being watched come first
  std::size_t watched_cones_ = 0;
  std::vector<double> free_;  // the unconstrained minimum, whitened
  std::vector<double> x_;
  std::vector<double> scratch_;
};

}  // namespace berth::planner
