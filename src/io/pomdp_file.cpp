#include "berth/io/pomdp_file.h"

#include <fmt/core.h>

#include <cmath>
#include <set>

#include "berth/io/text.h"
#include "pomdp_tables.h"
#include "pomdp_words.h"

namespace berth::io {
namespace {

using pomdp::count_of;
using pomdp::SparseVector;

constexpr Range kChanceRange{0, 1};
constexpr Range kRewardRange{-1e15, 1e15};
constexpr double kMostRows = 2e6;  // actions × states
constexpr double kMostChances = 2e7;
constexpr long kMostRewards = 5'000'000;
constexpr double kMostLookUps = 1e8;

/// The states, the actions or the observations.
struct Axis {
  const char* noun;
  const char* one;
  int most;
  std::vector<std::string> names{};
  std::unordered_map<std::string_view, int> places{};

  [[nodiscard]] int size() const { return count_of(names); }
};

SparseVector filled(int size, double value) {
  return value == 0 ? SparseVector{} : pomdp::sparse(std::vector<double>(size, value));
}

class Parser {
 public:
  explicit Parser(const std::filesystem::path& path) : words_(path) {}

  pomdp::Problem parse() {
    read_preamble();
    while (!words_.at_end()) {
      if (take_heading("t")) {
        read_chances(transitions_, states_);
      } else if (take_heading("o")) {
        if (problem_.is_fully_observed) reject("`O:` needs `observations:` in the preamble");
        read_chances(emissions_, observations_);
      } else if (take_heading("r")) {
        read_rewards();
      } else if (words_.at_number()) {
        words_.reject_next(
            fmt::format("no more numbers for the statement on line {}", heading_line_));
      } else {
        words_.reject_next("`T:`, `O:` or `R:` (the preamble and `start` come before them)");
      }
    }
    return finish();
  }

 private:
  [[noreturn]] void reject(std::string_view reason) const { words_.reject(words_.line(), reason); }

  bool take_heading(std::string_view keyword) {
    if (!words_.at(keyword) || !words_.at(":", 1)) return false;
    words_.take();
    heading_line_ = words_.line();
    words_.take();
    return true;
  }

  [[nodiscard]] bool at_start_list() const {
    return words_.at("start") && (words_.at("include", 1) || words_.at("exclude", 1)) &&
           words_.at(":", 2);
  }

  [[nodiscard]] bool at_list_end() const {
    return words_.at_end() || words_.at(":", 1) || at_start_list();
  }

  void read_preamble() {
    std::set<std::string_view> given;
    const auto take = [&](std::string_view keyword) {
      if (!take_heading(keyword)) return false;
      if (!given.insert(keyword).second) reject(fmt::format("`{}:` is given twice", keyword));
      return true;
    };
    for (;;) {
      if (take("discount")) {
        problem_.discount = words_.take_number("a discount", {0, 1});
      } else if (take("values")) {
        read_values();
      } else if (take("states")) {
        read_axis(states_);
      } else if (take("actions")) {
        read_axis(actions_);
      } else if (take("observations")) {
        read_axis(observations_);
      } else if (states_.size() == 0 || !problem_.start.empty() || !read_start()) {
        break;
      }
    }
    for (const char* keyword : {"discount", "values", "states", "actions"}) {
      if (!given.contains(keyword))
        words_.reject_next(fmt::format("`{}:` in the preamble", keyword));
    }
    make_tables();
  }

  /// Some of Cassandra's own examples use the plural.
  void read_values() {
    problem_.is_cost = words_.at("cost") || words_.at("costs");
    if (!problem_.is_cost && !words_.at("reward") && !words_.at("rewards")) {
      words_.reject_next("`reward` or `cost`");
    }
    words_.take();
  }

  void make_tables() {
    if (1.0 * actions_.size() * states_.size() > kMostRows) {
      reject(fmt::format("actions × states must be at most {:.0f}", kMostRows));
    }
    if (problem_.start.empty()) problem_.start.assign(states_.size(), 1.0 / states_.size());
    reset_ = pomdp::sparse(problem_.start);
    transitions_ = emissions_ = ChanceTable(actions_.size(), states_.size());
    problem_.is_fully_observed = observations_.size() == 0;
    if (!problem_.is_fully_observed) return;
    observations_.names = states_.names;
    for (int s = 0; s < states_.size(); ++s) emissions_.set_row(kEvery, s, {{s, 1}}, 0);
  }

  void read_axis(Axis& axis) {
    if (words_.at_number()) {
      const std::string what = fmt::format("a count of {}s", axis.noun);
      axis.names = pomdp::numbered(words_.take_integer(what, {1, 1.0 * axis.most}));
      if (words_.at_number()) words_.reject_next("one count, or names that begin with a letter");
      return;
    }
    do {
      if (at_list_end() || words_.at_number() || words_.at("*") || words_.at(":")) {
        words_.reject_next(fmt::format("the name of {}", axis.one));
      }
      const std::string_view name = words_.take();
      if (!axis.places.emplace(name, axis.size()).second) {
        reject(fmt::format("the {} `{}` is named twice", axis.noun, excerpt(name)));
      }
      axis.names.emplace_back(name);
      if (axis.size() > axis.most) reject(fmt::format("the limit is {} {}s", axis.most, axis.noun));
    } while (!at_list_end());
  }

  int take_index(const Axis& axis) {
    if (words_.take_if("*")) return kEvery;
    if (words_.at_number()) return words_.take_integer(axis.one, {0, axis.size() - 1.0});
    const auto found = axis.places.find(words_.peek());
    if (found == axis.places.end()) {
      words_.reject_next(fmt::format("{} that the preamble names", axis.one));
    }
    words_.take();
    return found->second;
  }

  bool read_start() {
    bool is_excluding = false;
    if (at_start_list()) {
      words_.take();
      is_excluding = words_.at("exclude");
      words_.take();
      words_.take();
    } else if (!take_heading("start")) {
      return false;
    } else if (words_.at("uniform") || words_.at_number(1) || at_lone_chance()) {
      SparseVector start = take_row(states_.size());
      normalise(start, heading_line_, [] { return "the start probabilities"; });
      problem_.start = pomdp::dense(start, states_.size());
      return true;
    }
    std::vector<double>& start = problem_.start;
    start.assign(states_.size(), is_excluding ? 1 : 0);
    bool names_all = false;
    do {
      const int state = take_index(states_);
      names_all |= state == kEvery;
      if (state != kEvery) start[state] = is_excluding ? 0 : 1;
    } while (!at_list_end());
    if (names_all) start.assign(states_.size(), is_excluding ? 0 : 1);
    if (pomdp::normalise(start) == 0) reject("`start exclude:` leaves no state");
    return true;
  }

  /// One number after `start:` is a state, except here.
  [[nodiscard]] bool at_lone_chance() const {
    return states_.size() == 1 && parse_number(words_.peek()) == 1;
  }

  double take_listed(std::string_view what, const Range& range, int index, int count) {
    if (!words_.at_number()) {
      words_.reject_next(fmt::format("{} ({} of {} in this row of the statement on line {})", what,
                                     index + 1, count, heading_line_));
    }
    return words_.take_number(what, range);
  }

  SparseVector take_row(int size) {
    if (words_.take_if("uniform")) return filled(size, 1.0 / size);
    SparseVector row;
    for (int i = 0; i < size; ++i) {
      const double chance = take_listed("a probability", kChanceRange, i, size);
      if (chance > 0) row.push_back({i, chance});
    }
    return row;
  }

  void count_chances(double count) {
    chances_ += count;
    if (chances_ > kMostChances) {
      reject(
          fmt::format("with wildcards expanded, the limit is {:.0f} probabilities", kMostChances));
    }
  }

  void set_reward(const RewardTable::Place& place, double reward) {
    if (rewards_.count() == kMostRewards)
      reject(fmt::format("the limit is {} rewards", kMostRewards));
    rewards_.set(place, reward);
  }

  void read_chances(ChanceTable& table, const Axis& columns) {
    const int action = take_index(actions_);
    const auto set_row = [&](int state, const SparseVector& row) {
      count_chances(table.rows_in(action, state) * std::max(count_of(row), 1));
      table.set_row(action, state, row, words_.line());
    };
    if (!words_.take_if(":")) {
      if (words_.at("uniform")) return set_row(kEvery, take_row(columns.size()));
      const bool is_identity = columns.size() == states_.size() && words_.take_if("identity");
      for (int s = 0; s < states_.size(); ++s) {
        set_row(s, is_identity ? SparseVector{{s, 1}} : take_row(columns.size()));
      }
      return;
    }
    const int state = take_index(states_);
    if (!words_.take_if(":")) {
      const bool is_reset = &columns == &states_ && words_.take_if("reset");
      return set_row(state, is_reset ? reset_ : take_row(columns.size()));
    }
    const int column = take_index(columns);
    const double chance = words_.take_number("a probability", kChanceRange);
    if (column == kEvery) return set_row(state, filled(columns.size(), chance));
    count_chances(table.rows_in(action, state));
    table.set_entry(action, state, {column, chance}, words_.line());
  }

  /// The indices that a statement leaves out, at most two, run over its numbers.
  void read_rewards() {
    const std::array axes{&actions_, &states_, &states_, &observations_};
    const int indices = problem_.is_fully_observed ? 3 : 4;
    RewardTable::Place place{take_index(actions_), kEvery, kEvery, kEvery};
    int given = 1;
    for (; given < indices && words_.take_if(":"); ++given) place[given] = take_index(*axes[given]);
    if (words_.at(":") && problem_.is_fully_observed) {
      words_.reject_next("a reward, since there is no `observations:` in the preamble");
    }
    if (given == indices) return set_reward(place, words_.take_number("a reward", kRewardRange));
    if (given < indices - 2) words_.reject_next("`:` and a state");
    const bool is_matrix = given == indices - 2;
    const int columns = axes[indices - 1]->size();
    for (int row = 0; row < (is_matrix ? states_.size() : 1); ++row) {
      if (is_matrix) place[given] = row;
      for (int column = 0; column < columns; ++column) {
        place[indices - 1] = column;
        set_reward(place, take_listed("a reward", kRewardRange, column, columns));
      }
    }
  }

  template <class Describe>
  void normalise(SparseVector& row, int line, const Describe& describe) const {
    double sum = 0;
    for (const pomdp::Entry& entry : row) sum += entry.value;
    // pomdp-solve's tolerance, plus what rounding each entry to six decimals can add.
    if (std::abs(sum - 1) > 1e-5 + 5e-7 * count_of(row)) {
      words_.reject(line, line == 0 ? fmt::format("{} are never given", describe())
                                    : fmt::format("{} sum to {}, not 1", describe(), text_of(sum)));
    }
    for (pomdp::Entry& entry : row) entry.value /= sum;
  }

  std::vector<std::vector<SparseVector>> take_rows(ChanceTable& table, char letter) const {
    std::vector<std::vector<SparseVector>> rows = table.take_rows();
    for (int a = 0; a < actions_.size(); ++a) {
      for (int s = 0; s < states_.size(); ++s) {
        normalise(rows[a][s], table.line(a, s), [&] {
          return fmt::format("the probabilities of `{}: {} : {}`", letter,
                             excerpt(actions_.names[a]), excerpt(states_.names[s]));
        });
      }
    }
    return rows;
  }

  pomdp::Problem finish() {
    problem_.transition = take_rows(transitions_, 'T');
    problem_.emission = take_rows(emissions_, 'O');
    problem_.names = {states_.names, actions_.names, observations_.names};
    if (const double count = rewards_.look_ups(problem_); count > kMostLookUps) {
      words_.reject(0, fmt::format("averaging the rewards over next states and observations takes "
                                   "{:.0f} look-ups; the limit is {:.0f}",
                                   count, kMostLookUps));
    }
    problem_.reward = rewards_.expected(problem_);
    for (double& reward : problem_.reward.values()) reward = problem_.as_stated(reward);
    return std::move(problem_);
  }

  PomdpWords words_;
  int heading_line_ = 0;
  double chances_ = 0;
  Axis states_{"state", "a state", RewardTable::kMostStates};
  Axis actions_{"action", "an action", RewardTable::kMostActions};
  Axis observations_{"observation", "an observation", RewardTable::kMostStates};
  SparseVector reset_;  // the start
  ChanceTable transitions_;
  ChanceTable emissions_;
  RewardTable rewards_;
  pomdp::Problem problem_;
};

}  // namespace

pomdp::Problem read_pomdp(const std::filesystem::path& path) { return Parser(path).parse(); }

}  // namespace berth::io
