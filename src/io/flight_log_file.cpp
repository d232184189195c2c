#include "berth/io/flight_log_file.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "berth/io/input_error.h"
#include "berth/math/statistics.h"
#include "log_columns.h"

namespace berth::io {
namespace {

constexpr Range kAnyNumber{-kInfinity, kInfinity};
constexpr Range kStampRange{-1e19, 1e19};
constexpr std::array kTicksPerSecond{1.0, 1e3, 1e6, 1e9};
constexpr double kLongestInterval = 0.51;  // s
constexpr std::size_t kMostLateRows = 20;  // in a run

/// The columns that are wanted from one file.
struct Topic {
  const LogFile* file = nullptr;
  std::string time_name;
  std::vector<double> stamps;
  std::vector<std::vector<double>> values;  // for every column of the flight; empty if not here
  double ticks_per_second = 1;
};

std::string_view unit_of(Quantity quantity) {
  if (quantity == Quantity::position) return "m";
  return quantity == Quantity::velocity ? "m/s" : kAnyUnit;
}

/// Rows with a time stamp that was already passed are dropped, unless the clock has restarted.
/// `targets` take the table's columns, the first of which holds the stamps.
void read_rows(TableReader& table, std::span<std::vector<double>* const> targets) {
  double latest = -kInfinity;
  std::size_t late_rows = 0;
  while (table.next_row()) {
    const double stamp = table.number_or_nan(0, kStampRange);
    late_rows = stamp < latest ? late_rows + 1 : 0;
    if (late_rows > kMostLateRows) {
      table.reject(0, "time must ascend, but was " + text_of(latest) +
                          " before; give each flight a file of its own");
    }
    if (!(stamp >= latest)) continue;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const double value = i == 0 ? stamp : table.number_or_nan(i, kAnyNumber);
      if (stamp > latest) targets[i]->push_back(value);
      if (!std::isnan(value)) targets[i]->back() = value;  // merged topics share time stamps
    }
    latest = stamp;
  }
}

Topic read_topic(const LogFile& file, const std::string& time_name,
                 const std::vector<LogColumn>& columns, std::vector<std::string>& notes) {
  Topic topic{&file, time_name, {}, std::vector<std::vector<double>>(columns.size())};
  std::vector<Column> chosen{{time_name, kAnyUnit}};
  std::vector<std::vector<double>*> targets{&topic.stamps};
  for (std::size_t i = 0; i < columns.size(); ++i) {
    if (columns[i].file != &file) continue;
    chosen.push_back({columns[i].name, unit_of(columns[i].quantity)});
    targets.push_back(&topic.values[i]);
  }
  TableReader& table = *file.table;
  table.select(chosen, {}, &notes);
  read_rows(table, targets);
  if (topic.stamps.size() < 2)
    table.file().reject("must have at least two rows with different times");
  for (std::size_t i = 1; i < targets.size(); ++i) {
    if (std::none_of(targets[i]->begin(), targets[i]->end(),
                     [](double value) { return std::isfinite(value); }))
      table.file().reject("column " + std::string(chosen[i].name) + " holds no number");
  }
  return topic;
}

/// The coarsest unit in which `values` were logged at 2 Hz or more.
double ticks_by_interval(const Topic& topic, const std::vector<double>& values) {
  std::vector<double> intervals;
  double last = topic.stamps[0];
  for (std::size_t i = 1; i < values.size(); ++i) {
    if (std::isnan(values[i])) continue;
    intervals.push_back(topic.stamps[i] - last);
    last = topic.stamps[i];
  }
  const double median = quantile(std::move(intervals), 0.5);
  return *std::find_if(kTicksPerSecond.begin(), kTicksPerSecond.end() - 1,
                       [&](double ticks) { return median / ticks < kLongestInterval; });
}

Range span_of(const Topic& topic, double ticks_per_second) {
  return {topic.stamps.front() / ticks_per_second, topic.stamps.back() / ticks_per_second};
}

/// The unit in which `topic` best covers the same time as `reference`.
double ticks_by_overlap(const Topic& topic, const Topic& reference) {
  const Range wanted = span_of(reference, reference.ticks_per_second);
  const auto agreement = [&](double ticks) {
    const Range span = span_of(topic, ticks);
    return (std::min(span.high, wanted.high) - std::max(span.low, wanted.low)) /
           (std::max(span.high, wanted.high) - std::min(span.low, wanted.low));
  };
  const double best =
      *std::max_element(kTicksPerSecond.begin(), kTicksPerSecond.end(),
                        [&](double a, double b) { return agreement(a) < agreement(b); });
  if (agreement(best) > 0) return best;
  const auto times_of = [](const Topic& of) {
    return of.file->path.string() + " runs from " + text_of(of.stamps.front()) + " to " +
           text_of(of.stamps.back());
  };
  throw InputError("the files share no time: " + times_of(reference) + ", and " + times_of(topic));
}

std::string words_for(const Topic& topic, const std::vector<LogColumn>& columns) {
  constexpr std::array kUnits{"s", "ms", "us", "ns"};
  std::string words = topic.file->path.filename().string() + ": ";
  for (const LogColumn& column : columns) {
    if (column.file == topic.file) words.append(column.name).append(", ");
  }
  const auto unit = std::lround(std::log10(topic.ticks_per_second) / 3);
  return words + "against " + topic.time_name + " in " + kUnits.at(unit);
}

void add_signal(Quantity quantity, identify::Signal signal, identify::Log& log) {
  if (quantity == Quantity::yaw) {
    log.yaw = std::move(signal);
    return;
  }
  const std::array lists{&log.position, &log.velocity, &log.input};
  lists.at(static_cast<std::size_t>(quantity))->push_back(std::move(signal));
}

void add_flight(std::span<const LogFile> files, const LogColumns& wanted, FlightLogs& logs) {
  const std::vector<LogColumn> columns = find_columns(files, wanted);
  const std::size_t velocity = wanted.position.size();
  std::vector<Topic> topics;
  const auto topic_of = [&](const LogFile* file) -> Topic& {
    const auto found = std::find_if(topics.begin(), topics.end(),
                                    [&](const Topic& topic) { return topic.file == file; });
    if (found != topics.end()) return *found;
    Topic topic = read_topic(*file, find_time_column(*file, wanted), columns, logs.sources);
    if (!topics.empty()) {
      topic.ticks_per_second = ticks_by_overlap(topic, topics[0]);
    } else if (wanted.time_unit) {
      topic.ticks_per_second = kTicksPerSecond.at(static_cast<std::size_t>(*wanted.time_unit));
    } else {
      topic.ticks_per_second = ticks_by_interval(topic, topic.values[velocity]);
    }
    logs.sources.push_back(words_for(topic, columns));
    return topics.emplace_back(std::move(topic));
  };
  const double origin = topic_of(columns[velocity].file).stamps[0];

  identify::Log& log = logs.flights.emplace_back();
  for (std::size_t i = 0; i < columns.size(); ++i) {
    Topic& topic = topic_of(columns[i].file);
    identify::Signal signal{topic.stamps, std::move(topic.values[i])};
    const double own_origin = origin * (topic.ticks_per_second / topics[0].ticks_per_second);
    for (double& time : signal.time) time = (time - own_origin) / topic.ticks_per_second;
    add_signal(columns[i].quantity, std::move(signal), log);
  }
}

}  // namespace

FlightLogs read_flight_logs(std::span<const std::filesystem::path> paths,
                            const LogColumns& columns) {
  if (columns.velocity.empty()) throw InputError("the velocity's columns must be named");
  std::vector<LogFile> files;
  files.reserve(paths.size());
  for (const std::filesystem::path& path : paths) files.push_back(open_log(path, columns));
  FlightLogs logs;
  if (std::all_of(files.begin(), files.end(),
                  [&](const LogFile& file) { return has_every_column(file, columns); })) {
    for (const LogFile& file : files) add_flight({&file, 1}, columns, logs);
  } else {
    add_flight(files, columns, logs);
  }
  return logs;
}

}  // namespace berth::io
