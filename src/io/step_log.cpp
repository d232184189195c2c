#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <set>

#include "berth/io/learner_file.h"
#include "berth/io/text.h"
#include "name_index.h"
#include "table_reader.h"

namespace berth::io {
namespace {

using pomdp::count_of;

constexpr FileLimits kLimits{1024, 50'000'000};
constexpr std::size_t kMostLabels = 1000;
constexpr std::size_t kLongestLabel = 200;  // bytes
constexpr std::array<Column, 3> kColumns{{{"observation"}, {"action"}, {"reward"}}};
enum Field { kObservation, kAction, kReward };

/// "2,5" is a number. "2,10" stays text, since it may be another cell of a grid than "2,1".
std::optional<double> number_in(std::string_view label) {
  const bool is_padded = label.ends_with('0') && !label.ends_with(",0");
  return is_padded ? parse_number(label) : parse_local_number(label);
}

/// One spelling for a label, which is also a word in a POMDP file. Signs are spelt out, since they
/// may be all that tells two labels apart, as in "<5" and ">5".
std::string word_of(std::string_view label) {
  if (const std::optional<double> number = number_in(label)) {
    std::string word = std::isnan(*number) ? "nan" : text_of(*number + 0.0);  // -0 is 0
    std::erase(word, '+');
    return word;
  }
  static const std::map<char, std::string_view> kSigns{{'<', "lt"},   {'>', "gt"}, {'=', "eq"},
                                                       {'+', "plus"}, {'^', "up"}, {'*', "star"}};
  std::string word;
  for (const char c : label) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte > 127 || std::isalnum(byte) != 0 || c == '-' || c == '.') {
      word += static_cast<char>(std::tolower(byte));
    } else {
      word += kSigns.contains(c) ? kSigns.at(c) : "_";
    }
  }
  return word;
}

/// A name must begin with a letter, and must not be one of pomdp-solve's keywords.
std::string name_of(const std::string& word, char prefix) {
  constexpr std::string_view kKeywords =
      " discount values states actions observations uniform identity reward cost start include "
      "exclude reset ";
  const bool will_do = word.find_first_of("0123456789-._") != 0 &&
                       kKeywords.find(" " + word + " ") == std::string_view::npos;
  return will_do ? word : prefix + word;
}

class Labels {
 public:
  Labels(Field column, const std::vector<std::string>* known)
      : column_(column), is_closed_(known != nullptr) {
    for (int i = 0; known != nullptr && i < count_of(*known); ++i)
      places_[word_of((*known)[i])] = i;
  }

  int index_in(const TableReader& row) {
    const std::string_view text = row.text(column_);
    if (const auto seen = spellings_.find(text); seen != spellings_.end()) return seen->second;
    const int index = look_up(row);
    if (spellings_.size() < 4 * kMostLabels) spellings_.emplace(text, index);
    return index;
  }

  /// Puts the labels in order, numbers by their value, and renumbers `steps` to match.
  std::vector<std::string> settle(const LineReader& file, std::vector<pomdp::Step>& steps,
                                  int pomdp::Step::*field) const {
    std::map<std::pair<double, std::string>, int> ordered;
    for (const auto& [word, index] : places_)
      ordered[{parse_number(word).value_or(kInfinity), word}] = index;
    std::vector<std::string> names;
    std::vector<int> renumbered(ordered.size());
    for (const auto& [key, index] : ordered) {
      renumbered[index] = count_of(names);
      names.push_back(key.second);
    }
    for (pomdp::Step& step : steps) {
      if (step.*field != pomdp::kNone) step.*field = renumbered[step.*field];
    }
    if (names == pomdp::numbered(count_of(names))) return names;
    std::set<std::string> taken;
    for (std::string& name : names) {
      name = name_of(name, prefix());
      if (!taken.insert(name).second)
        file.reject("two labels would both be named `" + excerpt(name) + "`; rename one");
    }
    return names;
  }

 private:
  [[nodiscard]] char prefix() const { return kColumns[column_].name[0]; }

  int look_up(const TableReader& row) {
    if (row.text(column_).size() > kLongestLabel)
      row.reject(column_, "must be a label of at most " + std::to_string(kLongestLabel) + " bytes");
    const std::string word = word_of(row.text(column_));
    const bool is_unseen =
        column_ == kObservation && (word == "na" || word == "n_a" || word == "_n_a");
    if (word.empty() || word == "nan" || is_unseen) return pomdp::kNone;
    if (is_closed_) {
      auto found = places_.find(word);
      if (found == places_.end()) found = places_.find(name_of(word, prefix()));
      if (found == places_.end()) row.reject(column_, "must be one that the saved learner knows");
      return found->second;
    }
    const int index = places_.try_emplace(word, count_of(places_)).first->second;
    if (places_.size() > kMostLabels) {
      row.reject(column_, "must be one of at most " + std::to_string(kMostLabels) +
                              " labels; put measurements into bins");
    }
    return index;
  }

  Field column_;
  bool is_closed_;
  std::map<std::string, int> places_;  // of words
  NameIndex spellings_;                // as they are in the file, which saves making the word again
};

/// An action that is barely tried gets a model of pure noise, which a policy may then prefer.
void check_actions_tried(const LineReader& file, const StepLog& log) {
  std::vector<std::size_t> counts(log.names.actions.size());
  for (const pomdp::Step& step : log.steps) ++counts[step.action];
  const auto rarest = std::min_element(counts.begin(), counts.end());
  if (*rarest >= std::min<std::size_t>(10, log.steps.size() / 50)) return;
  file.reject("the action `" + excerpt(log.names.actions[rarest - counts.begin()]) +
              "` is in only " + std::to_string(*rarest) +
              " of the rows, too few to learn it; check its spelling, or log more of it");
}

}  // namespace

StepLog read_step_log(const std::filesystem::path& path, const pomdp::Names* known) {
  Labels observations(kObservation, known != nullptr ? &known->observations : nullptr);
  Labels actions(kAction, known != nullptr ? &known->actions : nullptr);
  StepLog log;
  TableReader table(LineReader(path, kLimits), count_of_columns(kColumns));
  table.select(kColumns,
               "a log needs a header with observation, action and reward, and a model to simulate "
               "needs a name that ends in .POMDP");
  while (table.next_row()) {
    log.steps.push_back({observations.index_in(table), actions.index_in(table),
                         table.number_or_nan(kReward, {-1e15, 1e15})});
    if (log.steps.back().action == pomdp::kNone)
      table.reject(kAction, "must be given in every row");
  }
  const LineReader& file = table.file();
  if (log.steps.empty()) file.reject("has no steps below its header");
  if (known != nullptr) {
    log.names = *known;
    return log;
  }
  log.names.actions = actions.settle(file, log.steps, &pomdp::Step::action);
  log.names.observations = observations.settle(file, log.steps, &pomdp::Step::observation);
  if (log.names.observations.empty()) file.reject("has no observation in any row");
  check_actions_tried(file, log);
  return log;
}

}  // namespace berth::io
