// Flies a vehicle from `berth identify` past a person from `berth fit`. Link berth::io.
#include <berth/control/controller.h>
#include <berth/io/arousal_file.h>
#include <berth/io/dynamics_file.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>

int main() try {
  const berth::dynamics::LinearModel copter =
      berth::io::read_dynamics_model(MODELS "/arducopter.yaml");
  berth::control::Options options;
  options.dynamics = copter;
  options.safety.model = berth::io::read_arousal_model(MODELS "/arousal.yaml");
  options.period = copter.step;
  std::string error;
  const auto controller = berth::control::Controller::create(options, error);
  if (!controller) return std::puts(error.c_str()), 2;

  const std::array people{berth::Person{.position = {0, 0.3}}};
  // The threshold is in the units of the arousal model, so choose it anew for each model.
  berth::control::Input input{.goal = {10, 0, 2}, .threshold = 0.6, .people = people};
  berth::control::Output output;
  std::array<double, berth::dynamics::kMostStates> state{-10, 0, 2};  // this model has three axes
  std::deque<berth::Vec3> delayed(copter.input_delay);
  double peak_arousal = 0;
  for (; input.time < 30; input.time += options.period) {
    // Only position and velocity are measured; the controller tracks the other states.
    input.state = {{state[0], state[1], state[2]}, {state[3], state[4], state[5]}};
    if (norm(input.state.position - input.goal) < 0.3 && norm(input.state.velocity) < 0.3) break;
    controller->update(input, output);

    // Here the same model stands in for the vehicle.
    delayed.push_back(output.command);
    advance(copter, state, delayed.front().values);
    delayed.pop_front();
    peak_arousal = std::max(peak_arousal, options.safety.model.felt_by(people[0], input.state));
  }
  std::printf("flew for %.1f s; peak arousal %.2f\n", input.time, peak_arousal);
  return input.time < 30 && peak_arousal < input.threshold ? 0 : 1;
} catch (const std::exception& error) {
  return std::puts(error.what()), 2;
}
