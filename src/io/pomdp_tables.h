// Where the statements of a POMDP file gather. A later one overrides an earlier one.
#pragma once

#include <array>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "berth/pomdp/problem.h"

namespace berth::io {

inline constexpr int kEvery = -1;  // the wildcard

/// Distributions, one for each action and state.
class ChanceTable {
 public:
  ChanceTable() = default;
  ChanceTable(int actions, int states);

  /// How many rows a statement with these indices writes to.
  [[nodiscard]] double rows_in(int action, int state) const;
  void set_row(int action, int state, const pomdp::SparseVector& row, int line);
  void set_entry(int action, int state, pomdp::Entry entry, int line);

  /// Of the last statement that wrote to the row; 0 if none did.
  [[nodiscard]] int line(int action, int state) const { return lines_[action][state]; }
  std::vector<std::vector<pomdp::SparseVector>> take_rows();

 private:
  template <class Write>
  void write(int action, int state, int line, const Write& write_row);

  std::vector<std::vector<pomdp::SparseVector>> rows_;  // entries in the order written
  std::vector<std::vector<int>> lines_;
};

/// Rewards by action, state, next state and observation. Wildcards are kept as they are, since the
/// full table of a large problem would not fit in memory.
class RewardTable {
 public:
  using Place = std::array<int, 4>;
  static constexpr int kMostActions = 1000;
  static constexpr int kMostStates = 200'000;  // and observations

  void set(const Place& place, double reward);
  [[nodiscard]] long count() const { return count_; }
  /// The work that `expected` takes.
  [[nodiscard]] double look_ups(const pomdp::Problem& problem) const;
  /// The mean over next states and observations, by (action, state).
  [[nodiscard]] pomdp::Matrix expected(const pomdp::Problem& problem) const;

 private:
  struct Rule {
    long order;
    double reward;
  };

  [[nodiscard]] double at(const Place& place) const;
  [[nodiscard]] double on_reaching(const pomdp::Problem& problem, Place place) const;

  std::unordered_map<std::uint64_t, Rule> rules_;
  std::vector<unsigned> patterns_;  // a bit for each index that a rule gives
  unsigned given_ = 0;              // their union
  long count_ = 0;
};

}  // namespace berth::io
