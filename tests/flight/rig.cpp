#include "rig.h"

namespace berth::testing {
namespace {

constexpr double kTick = 0.01;  // s
constexpr double kLongestRun = 200;

}  // namespace

Bench::Bench(Make make, Response response) : mock(make, response) {
  scenario.start.position = {0, 0, 2};
  scenario.goal.position = {20, 0, 2};
  scenario.controller.period = 0.1;
  scenario.controller.samples = 500;
  scenario.controller.backend = control::Backend::cpu;
}

Bench::~Bench() { EXPECT_THAT(mock.complaints, ::testing::IsEmpty()); }

flight::Mission& Bench::mission() {
  if (mission_) return *mission_;
  scenario.controller.clock = [this] { return now; };
  flight::prepare(scenario, options);
  scenario.pilot.planning = pilot::Planning::on_request;  // a thread would not keep to this clock
  std::string error;
  pilot_ = pilot::Pilot::create(scenario.controller, scenario.pilot, error);
  const auto update = [this](const control::Input& input, control::Output& output) {
    if (before_update) before_update(input);
    control::Status status = pilot_->update(input, output);
    pilot_->plan();
    if (after_update) after_update(status, output);
    return status;
  };
  return mission_.emplace(
      scenario, options,
      flight::Surroundings{scenario.controller.clock,
                           [this](std::string_view bytes) { mock.receive(bytes); }, update,
                           [this] { return pilot_->route(); }, [](const std::string&) {}});
}

void Bench::stall(double seconds) {
  now += seconds;
  mission().hear_autopilot(mock.run_until(now));
}

void Bench::tick() {
  stall(kTick);
  if (const std::string message = people ? people() : ""; !message.empty()) {
    mission().hear_people(message);
  }
  mission().step();
  if (after_tick) after_tick();
}

void Bench::run_for(double seconds) {
  for (const double end = now + seconds; now < end;) tick();
}

void Bench::run_until(Phase phase) {
  while (mission().phase() < phase && now < kLongestRun) tick();
  ASSERT_EQ(mission().phase(), phase);
}

void Bench::cruise() {
  mock.hover_at(scenario.start.position);
  run_until(Phase::flying);
  run_for(2.5);
  ASSERT_GT(mock.state.velocity[0], 2);
}

std::string Bench::finish() {
  run_until(Phase::done);
  record = mission().finish();
  std::string notes;
  for (const std::string& note : record.scenario.notes) notes += note + '\n';
  return notes;
}

}  // namespace berth::testing
