#include <algorithm>
#include <cmath>

#include "berth/io/eda_file.h"
#include "harness.h"

namespace berth::fuzz {

void try_input(std::string_view bytes) {
  // The length chooses the options, so that the input stays a plain file.
  io::EdaFileOptions options;
  const std::size_t choice = bytes.size() % 8;
  if (choice == 1 || choice == 2) options.rate = 4;
  if (choice == 2) options.column = "1";
  if (choice == 3) options.column = "A1";
  if (choice == 4) options.unit = "kOhm";

  const io::EdaFile file = io::read_eda(write_file("eda.csv", bytes), options);
  const std::vector<double>& times = file.recording.times;
  const std::vector<double>& values = file.recording.conductance;
  const auto is_finite = [](double value) { return std::isfinite(value); };
  expect(times.size() > 1 && times.size() == values.size(), "there are samples, each with a time");
  expect(std::all_of(times.begin(), times.end(), is_finite), "times are finite");
  expect(std::is_sorted(times.begin(), times.end()), "times never decrease");
  expect(times.front() >= 0 && times.back() > times.front(), "time passes from the first row");
  expect(std::all_of(values.begin(), values.end(), is_finite), "conductance is finite");
  expect(is_finite(file.start_time), "the start is finite");
}

}  // namespace berth::fuzz
