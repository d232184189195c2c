#include "eda_samples.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "berth/io/text.h"
#include "date_time.h"

namespace berth::io {
namespace {

using Clock = EdaLayout::Clock;

constexpr Range kAnyNumber{-kInfinity, kInfinity};
constexpr Range kStamps{-1e19, 1e19};
constexpr double kLargestConductance = 1e6;  // µS; what is more is as surely a short circuit
constexpr double kLongestStepBack = 0.5;     // s; clocks are nudged back to keep them in step
constexpr double kCoarsestClock = 30;        // s
constexpr double kDay = 86'400;
enum : std::size_t { kSignal, kClock };

/// For stamps with no unit: only Unix time is ever this large.
double seconds_per_unit_of(double stamp) {
  if (stamp > 1e17) return 1e-9;
  if (stamp > 1e14) return 1e-6;
  return stamp > 1e11 ? 1e-3 : 1;
}

/// Tells the time of each row in turn, in seconds from the first.
class RowClock {
 public:
  RowClock(TableReader& table, const EdaLayout& layout)
      : table_(table), layout_(layout), start_time_(layout.start_time) {}

  double tell() {
    if (!layout_.rate) return stamped_time();
    if (layout_.clock == Clock::counter) count_lost_rows();
    note_start();
    return rows_++ / *layout_.rate;
  }

  /// A row with no value still takes its turn, and the first still sets the start.
  void pass() {
    note_start();
    if (layout_.clock != Clock::counter) ++rows_;
  }

  [[nodiscard]] double start_time() const { return start_time_; }

 private:
  [[nodiscard]] bool has_started() const { return tick_ > 0; }

  [[nodiscard]] std::optional<double> named_tick() const {
    const std::optional<double> tick = seconds_per_unit_in(table_.unit(kClock));
    return tick ? tick : seconds_per_unit_in(layout_.time.name);
  }

  /// Even when a rate takes their place, a readable first stamp tells when the recording began.
  void note_start() {
    if (layout_.clock != Clock::stamps || rows_ > 0 || has_started()) return;
    const std::string_view cell = table_.text(kClock);
    if (!is_missing(cell) && (parse_local_number(cell) || parse_date_time(cell))) stamped_time();
  }

  void count_lost_rows() {
    const double count = table_.number(kClock, {0, 1e12});
    double step = last_count_ < 0 ? 1 : count - last_count_;
    if (step < 0) step += layout_.counter_period;
    rows_ += std::max(step - 1, 0.0);
    last_count_ = count;
  }

  double stamped_time() {
    const std::string_view cell = table_.text(kClock);
    if (!has_started()) has_dates_ = cell.find_first_of(":/") != std::string_view::npos;
    const std::optional<double> stamp =
        has_dates_ ? parse_date_time(cell) : table_.number(kClock, kStamps);
    if (!stamp) table_.reject(kClock, "must be like 2024-03-01 14:05:09.25, or give --rate");
    if (!has_started()) {
      first_stamp_ = *stamp;
      tick_ = has_dates_ ? 1 : named_tick().value_or(seconds_per_unit_of(*stamp));
      start_time_ = *stamp * tick_;
    }
    double time = (*stamp - first_stamp_) * tick_;
    if (has_dates_ && *stamp < kDay)
      time += kDay * std::round((latest_ - time) / kDay);  // midnight
    if (time < latest_ - kLongestStepBack) {
      table_.reject(kClock, "is " + text_of(latest_ - time) +
                                " s before a row above it; sort the rows by time, or split the "
                                "file if it holds several recordings");
    }
    // Two rows of one instant, or out of order by a little, keep their order.
    latest_ = std::max(latest_, time);
    return latest_;
  }

  TableReader& table_;
  const EdaLayout& layout_;
  double start_time_;
  double rows_ = 0;  // with those that the counter shows were lost
  double last_count_ = -1;
  double tick_ = 0;  // s
  double first_stamp_ = 0;
  bool has_dates_ = false;
  double latest_ = 0;
};

/// By the row of units, or else by the column's name.
SkinUnit unit_in_table(const TableReader& table, EdaLayout& layout) {
  const std::string& name = layout.signal.name;
  const std::string_view given = table.unit(kSignal);
  const bool is_given = !given.empty() && given != "-";
  if (const std::optional<SkinUnit> unit = skin_unit_in(is_given ? given : name)) return *unit;
  const std::string choices = "; give --unit " + std::string(kSkinUnitNames);
  if (is_given) table.reject(kSignal, "is neither a number nor a known unit" + choices);
  if (names_resistance(name)) table.file().reject(excerpt(name) + " has no unit" + choices);
  if (names_voltage(name))
    table.file().reject(excerpt(name) + " is a voltage; convert it to µS by the sensor's formula");
  layout.notes.emplace_back("The file names no unit, so µS was assumed (see --unit).");
  return kMicrosiemens;
}

/// Stamps in an unnamed unit show up as a recording too slow or too fast to be real.
void check_pace(const LineReader& file, const std::vector<double>& times,
                std::vector<std::string>& notes) {
  std::size_t slow = 0;
  std::size_t too_slow = 0;
  std::size_t too_fast = 0;
  std::size_t coarse = 0;
  std::size_t steps = 0;
  for (std::size_t i = 1; i < times.size(); ++i) {
    const double step = times[i] - times[i - 1];
    slow += static_cast<std::size_t>(step * kEdaRates.low > 0.9);
    too_slow += static_cast<std::size_t>(step * kEdaRates.low > 1.5);
    too_fast += static_cast<std::size_t>(step > 0 && step * kEdaRates.high < 0.5);
    coarse += static_cast<std::size_t>(step > kCoarsestClock);
    steps += static_cast<std::size_t>(step > 0);
  }
  const std::string advice =
      "the times are not in seconds, name their column like \"time_ms\" or give --rate";
  if (2 * too_slow >= times.size())
    file.reject("has under 1 sample a second, too few to show a response; if " + advice);
  if (2 * coarse >= steps) {
    file.reject("many of its times are the same, as after a spreadsheet rounds them; give --rate");
  }
  if (2 * too_fast >= steps)
    file.reject("has over " + text_of(kEdaRates.high) + " samples a second; if " + advice);
  if (2 * slow >= times.size())
    notes.push_back("One sample a second blurs responses. If " + advice + ".");
}

void note_count(long rows, const std::string& reason, std::vector<std::string>& notes) {
  if (rows > 0)
    notes.push_back("Rows left out because they " + reason + ": " + std::to_string(rows) + ".");
}

}  // namespace

EdaFile read_samples(TableReader& table, EdaLayout layout, const EdaFileOptions& options) {
  const LineReader& file = table.file();
  if (options.rate) layout.rate = options.rate;
  if (layout.clock == Clock::none && !layout.rate)
    file.reject("has no column of times; name one \"time\", or give --rate");
  const std::array<Column, 2> columns{{{layout.signal.name, kAnyUnit, layout.signal.place},
                                       {layout.time.name, kAnyUnit, layout.time.place}}};
  table.select(std::span(columns).first(layout.clock == Clock::none ? 1 : 2), {}, &layout.notes);
  if (!options.unit.empty()) layout.unit = skin_unit_in(options.unit);
  const SkinUnit unit = layout.unit ? *layout.unit : unit_in_table(table, layout);

  eda::Recording recording;
  RowClock clock(table, layout);
  long missing = 0;
  long saturated = 0;
  while (table.next_row()) {
    const double value = table.number_or_nan(kSignal, kAnyNumber);
    if (!std::isfinite(value)) {
      clock.pass();
      ++missing;
      continue;
    }
    if (unit.is_counts() && value != std::floor(value))
      table.reject(kSignal, "must be a whole count; if the values are in µS, give --unit uS");
    const double time = clock.tell();
    if (value >= unit.full_scale) {
      ++saturated;
      continue;
    }
    recording.times.push_back(time);
    recording.conductance.push_back(
        std::clamp(unit.microsiemens(value), -kLargestConductance, kLargestConductance));
  }

  if (recording.times.size() < 2)
    file.reject(saturated > 0 ? "the sensor is saturated throughout" : "has fewer than 2 samples");
  if (!layout.rate) check_pace(file, recording.times, layout.notes);
  note_count(missing, "had no value", layout.notes);
  note_count(saturated, "were at the top of the sensor's range", layout.notes);
  return {std::move(recording), clock.start_time(),     layout.device,
          layout.signal.name,   std::string(unit.name), std::move(layout.notes)};
}

}  // namespace berth::io
