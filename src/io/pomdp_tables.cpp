#include "pomdp_tables.h"

namespace berth::io {
namespace {

using pomdp::count_of;
using pomdp::Entry;
using pomdp::SparseVector;

constexpr unsigned kNextState = 1U << 2;
constexpr unsigned kObservation = 1U << 3;

std::uint64_t key_of(const RewardTable::Place& place, unsigned pattern) {
  std::uint64_t key = 0;
  for (unsigned i = 0; i < place.size(); ++i) {
    key = key * (RewardTable::kMostStates + 1) + ((pattern >> i & 1U) != 0 ? place[i] + 1 : 0);
  }
  return key;
}

/// Sorts a row, and keeps the last of each index's entries unless it is zero.
void settle(SparseVector& row) {
  const auto is_not_before = [](Entry a, Entry b) { return a.index >= b.index; };
  if (std::adjacent_find(row.begin(), row.end(), is_not_before) != row.end()) {
    std::reverse(row.begin(), row.end());
    std::stable_sort(row.begin(), row.end(), [](Entry a, Entry b) { return a.index < b.index; });
    row.erase(
        std::unique(row.begin(), row.end(), [](Entry a, Entry b) { return a.index == b.index; }),
        row.end());
  }
  std::erase_if(row, [](Entry entry) { return entry.value == 0; });
}

}  // namespace

ChanceTable::ChanceTable(int actions, int states)
    : rows_(actions, std::vector<SparseVector>(states)),
      lines_(actions, std::vector<int>(states)) {}

double ChanceTable::rows_in(int action, int state) const {
  return (action == kEvery ? count_of(rows_) : 1.0) * (state == kEvery ? count_of(rows_[0]) : 1.0);
}

template <class Write>
void ChanceTable::write(int action, int state, int line, const Write& write_row) {
  const int last_action = action == kEvery ? count_of(rows_) - 1 : action;
  const int last_state = state == kEvery ? count_of(rows_[0]) - 1 : state;
  for (int a = std::max(action, 0); a <= last_action; ++a) {
    for (int s = std::max(state, 0); s <= last_state; ++s) {
      write_row(rows_[a][s]);
      lines_[a][s] = line;
    }
  }
}

void ChanceTable::set_row(int action, int state, const SparseVector& row, int line) {
  write(action, state, line, [&](SparseVector& old) { old = row; });
}

void ChanceTable::set_entry(int action, int state, Entry entry, int line) {
  write(action, state, line, [&](SparseVector& row) { row.push_back(entry); });
}

std::vector<std::vector<SparseVector>> ChanceTable::take_rows() {
  for (std::vector<SparseVector>& rows : rows_) std::for_each(rows.begin(), rows.end(), settle);
  return std::move(rows_);
}

void RewardTable::set(const Place& place, double reward) {
  unsigned pattern = 0;
  for (unsigned i = 0; i < place.size(); ++i) pattern |= place[i] == kEvery ? 0 : 1U << i;
  if (std::find(patterns_.begin(), patterns_.end(), pattern) == patterns_.end()) {
    patterns_.push_back(pattern);
  }
  given_ |= pattern;
  rules_[key_of(place, pattern)] = {++count_, reward};
}

double RewardTable::at(const Place& place) const {
  Rule latest{0, 0};
  for (const unsigned pattern : patterns_) {
    const auto found = rules_.find(key_of(place, pattern));
    if (found != rules_.end() && found->second.order > latest.order) latest = found->second;
  }
  return latest.reward;
}

double RewardTable::on_reaching(const pomdp::Problem& problem, Place place) const {
  if ((given_ & kObservation) == 0) return at(place);
  double mean = 0;
  for (const Entry& seen : problem.emission[place[0]][place[2]]) {
    place[3] = seen.index;
    mean += seen.value * at(place);
  }
  return mean;
}

double RewardTable::look_ups(const pomdp::Problem& problem) const {
  if ((given_ & (kNextState | kObservation)) == 0) return 0;  // a few for each row
  const bool sees = (given_ & kObservation) != 0;
  double count = 0;
  for (int a = 0; a < count_of(problem.transition); ++a) {
    for (const SparseVector& row : problem.transition[a]) {
      for (const Entry& next : row) count += sees ? count_of(problem.emission[a][next.index]) : 1;
    }
  }
  return count * count_of(patterns_);
}

pomdp::Matrix RewardTable::expected(const pomdp::Problem& problem) const {
  pomdp::Matrix means(count_of(problem.names.actions), count_of(problem.names.states));
  for (int a = 0; a < means.rows(); ++a) {
    for (int s = 0; s < means.columns(); ++s) {
      if ((given_ & (kNextState | kObservation)) == 0) {
        means(a, s) = at({a, s, 0, 0});
        continue;
      }
      for (const Entry& next : problem.transition[a][s]) {
        means(a, s) += next.value * on_reaching(problem, {a, s, next.index, 0});
      }
    }
  }
  return means;
}

}  // namespace berth::io
