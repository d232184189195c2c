#include "berth/pomdp/model.h"

#include <cmath>
#include <set>

#include "berth/math/scalar.h"
#include "berth/pomdp/solve.h"
#include "check.h"
#include "relaxation.h"

namespace berth::pomdp {
namespace {

using Rows = std::vector<SparseVector>;

Matrix matrix_of(const Rows& rows, int columns) {
  Matrix matrix(count_of(rows), columns);
  for (int i = 0; i < matrix.rows(); ++i) {
    for (const auto& [j, value] : rows[i]) matrix(i, j) = value;
  }
  return matrix;
}

Rows rows_of(const Matrix& matrix) {
  Rows rows(matrix.rows());
  for (int i = 0; i < matrix.rows(); ++i) rows[i] = sparse(matrix[i]);
  return rows;
}

/// An empty order leaves that side as it is.
Matrix reordered(const Matrix& matrix, std::span<const int> rows, std::span<const int> columns) {
  Matrix result = matrix;
  for (int i = 0; i < matrix.rows(); ++i) {
    for (int j = 0; j < matrix.columns(); ++j) {
      result(i, j) = matrix(rows.empty() ? i : rows[i], columns.empty() ? j : columns[j]);
    }
  }
  return result;
}

Model reordered(Model model, std::span<const int> order) {
  const std::vector<double> start = model.start;
  for (int s = 0; s < model.states(); ++s) model.start[s] = start[order[s]];
  for (Matrix& matrix : model.transition) matrix = reordered(matrix, order, order);
  for (Matrix& matrix : model.emission) matrix = reordered(matrix, order, {});
  for (Matrix& matrix : model.class_chances) matrix = reordered(matrix, order, {});
  model.reward = reordered(model.reward, {}, order);
  return model;
}

/// How unlike state `i` of `a` and state `j` of `b` look, in what they emit and earn.
Matrix unlikeness(const Model& a, const Model& b) {
  const auto [least, greatest] =
      std::minmax_element(b.reward.values().begin(), b.reward.values().end());
  const double reward_scale = *greatest > *least ? *greatest - *least : 1;
  Matrix distances(a.states(), b.states());
  for (int i = 0; i < a.states(); ++i) {
    for (int j = 0; j < b.states(); ++j) {
      for (int action = 0; action < b.actions(); ++action) {
        const Matrix& from_a = a.emission[a.sensor_after(action)];
        const Matrix& from_b = b.emission[b.sensor_after(action)];
        for (int o = 0; o < b.observations(); ++o) {
          distances(i, j) += std::abs(from_a(i, o) - from_b(j, o));
        }
        distances(i, j) += std::abs(a.reward(action, i) - b.reward(action, j)) / reward_scale;
      }
    }
  }
  return distances;
}

}  // namespace

void Model::weigh(std::span<double> weights, int action_before, int observation) const noexcept {
  const int sensor = sensor_after(action_before);
  if (observation == kNone || sensor == kNone) return;
  for (int s = 0; s < states(); ++s) weights[s] *= emission[sensor](s, observation);
}

std::optional<Model> model_of(const Problem& problem, std::string& error) {
  const double size =
      1.0 * problem.actions() * problem.states() * (problem.states() + problem.observations());
  if (!check("actions × states × (states + observations)", size, {1, 5e6}, error)) {
    return std::nullopt;
  }
  Model model{problem.names, problem.discount, problem.start, {}, {}, problem.reward};
  for (int a = 0; a < problem.actions(); ++a) {
    model.transition.push_back(matrix_of(problem.transition[a], problem.states()));
    model.emission.push_back(matrix_of(problem.emission[a], problem.observations()));
  }
  std::vector<Matrix>& emission = model.emission;
  if (std::equal(emission.begin() + 1, emission.end(), emission.begin())) emission.resize(1);
  return model;
}

Problem problem_of(const Model& model) {
  Problem problem{model.names, model.discount, false, false, model.start, {}, {}, model.reward};
  for (int a = 0; a < model.actions(); ++a) {
    problem.transition.push_back(rows_of(model.transition[a]));
    problem.emission.push_back(rows_of(model.emission[model.sensor_after(a)]));
  }
  return problem;
}

void make_rewards_exact(Model& model) {
  const std::set<double> values(model.reward.values().begin(), model.reward.values().end());
  model.reward_classes.assign(values.begin(), values.end());
  model.class_chances.assign(model.actions(), Matrix(model.states(), count_of(values)));
  for (int a = 0; a < model.actions(); ++a) {
    for (int s = 0; s < model.states(); ++s) {
      model.class_chances[a](s, nearest_class(model.reward_classes, model.reward(a, s))) = 1;
    }
  }
}

int nearest_class(std::span<const double> classes, double reward) noexcept {
  const auto is_nearer = [&](double a, double b) {
    return std::abs(a - reward) < std::abs(b - reward);
  };
  return static_cast<int>(std::min_element(classes.begin(), classes.end(), is_nearer) -
                          classes.begin());
}

Matrix q_values(const Model& model) {
  const Effort effort(SolveOptions::kUsualTimeLimit);
  return relax(problem_of(model), Relaxation::observed, std::nullopt, effort).tables[0];
}

bool can_relabel(const Model& model, const Model& like) noexcept {
  return model.states() == like.states() && model.states() <= 8;
}

Model relabelled(const Model& model, const Model& like) {
  if (!can_relabel(model, like)) return model;
  const Matrix distances = unlikeness(model, like);
  std::vector<int> order(model.states());
  std::iota(order.begin(), order.end(), 0);
  std::vector<int> best = order;
  double least = kInfinity;
  do {
    double distance = 0;
    for (int s = 0; s < model.states(); ++s) distance += distances(order[s], s);
    for (int a = 0; a < model.actions() && distance < least; ++a) {
      distance +=
          greatest_difference(reordered(model.transition[a], order, order), like.transition[a]);
    }
    if (distance < least) {
      least = distance;
      best = order;
    }
  } while (std::next_permutation(order.begin(), order.end()));
  Model result = reordered(model, best);
  result.names.states = like.names.states;
  return result;
}

double greatest_difference(const Matrix& a, const Matrix& b) {
  double greatest = 0;
  for (std::size_t i = 0; i < a.values().size(); ++i) {
    const double difference = std::abs(a.values()[i] - b.values()[i]);
    if (std::isnan(difference)) return kInfinity;
    greatest = std::max(greatest, difference);
  }
  return greatest;
}

double greatest_difference(const std::vector<Matrix>& a, const std::vector<Matrix>& b) {
  double greatest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) {
    greatest = std::max(greatest, greatest_difference(a[i], b[i]));
  }
  return greatest;
}

}  // namespace berth::pomdp
