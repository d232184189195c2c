// The control loop of a flight program, with a point mass standing in for the vehicle.
#include <array>
#include <cstdio>

#include "berth/control/controller.h"

int main() {
  using namespace berth;
  std::string error;
  const auto controller = control::Controller::create({.vehicle = {.max_speed = 3}}, error);
  if (!controller) {
    std::fprintf(stderr, "%s\n", error.c_str());
    return 2;
  }

  constexpr double kPeriod = 0.1;
  std::array people{Person{.position = {2, -4}, .velocity = {-0.5, 1}}};
  control::Input input{.state = {.position = {-10, 0, 2}}, .goal = {10, 0, 2}, .people = people};
  control::Output output;
  while (input.time < 20) {
    const control::Status status = controller->update(input, output);
    if (!status.ok()) std::printf("t = %.1f s: %s\n", input.time, to_string(status).c_str());

    // A real program sends `output.command` to the autopilot here, and reads its sensors.
    VehicleState& state = input.state;
    state.position = state.position + kPeriod * (state.velocity + kPeriod / 2 * output.command);
    state.velocity = state.velocity + kPeriod * output.command;
    people[0].position = people[0].position + kPeriod * people[0].velocity;
    input.time += kPeriod;

    if (norm(state.position - input.goal) < 0.3 && norm(state.velocity) < 0.3) {
      std::printf("arrived after %.1f s on %s\n", input.time, controller->device().c_str());
      return 0;
    }
  }
  return 1;
}
