#include <algorithm>
#include <cmath>

#include "berth/io/flight_log_file.h"
#include "harness.h"

namespace berth::fuzz {
namespace {

void check(const identify::Signal& signal) {
  const std::vector<double>& time = signal.time;
  const auto is_finite = [](double value) { return std::isfinite(value); };
  expect(time.size() > 1 && time.size() == signal.value.size(), "each value has a time");
  expect(std::all_of(time.begin(), time.end(), is_finite), "times are finite");
  expect(std::is_sorted(time.begin(), time.end()), "times ascend");
  expect(std::any_of(signal.value.begin(), signal.value.end(), is_finite), "there is a number");
}

}  // namespace

/// What follows a bar is a second file.
void try_input(std::string_view bytes) {
  const std::size_t bar = bytes.find('|');
  std::vector paths{write_file("first.csv", bytes.substr(0, bar))};
  if (bar != std::string_view::npos)
    paths.push_back(write_file("second.csv", bytes.substr(bar + 1)));
  io::LogColumns columns;
  columns.position = {"x", "y"};
  columns.velocity = {"first:vx", "vy"};
  if (bytes.size() % 2 == 0) columns.velocity[0] = "vx";
  columns.input = {"ux", "uy"};
  columns.with_yaw = true;

  for (const identify::Log& log : io::read_flight_logs(paths, columns).flights) {
    for (const auto* signals : {&log.position, &log.velocity, &log.input}) {
      expect(signals->size() == 2, "each axis has a signal");
      std::for_each(signals->begin(), signals->end(), check);
    }
    if (!log.yaw.time.empty()) check(log.yaw);
  }
}

}  // namespace berth::fuzz
