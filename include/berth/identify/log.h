// A recorded flight. Every quantity keeps the times at which it was logged.
#pragma once

#include <vector>

namespace berth::identify {

struct Signal {
  std::vector<double> time;   // s, ascending, from any origin that the log's signals share
  std::vector<double> value;  // NaN where unknown
};

struct Log {
  std::vector<Signal> position;  // m, one for each of 2 or 3 axes
  std::vector<Signal> velocity;  // m/s
  std::vector<Signal> input;     // each value holds until the next
  Signal yaw;                    // turns the inputs; empty if they are along the log's own axes
};

}  // namespace berth::identify
