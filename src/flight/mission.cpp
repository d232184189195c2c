#include "mission.h"

#include <algorithm>
#include <cmath>

#include "berth/sim/notes.h"
#include "failsafes.h"
#include "steering.h"

namespace berth::flight {
namespace {

using sim::Outcome;

constexpr double kShortestStop = 1;     // s, so that some of the setpoints get through
constexpr double kLongestStop = 15;     // s; the autopilot goes on braking by itself
constexpr double kLongestHandOver = 5;  // s, in which several heartbeats are due
constexpr double kAtRest = 0.2;         // m/s

}  // namespace

Mission::Mission(const sim::Scenario& scenario, const Options& options, Surroundings surroundings)
    : scenario_(scenario),
      options_(options),
      outside_(std::move(surroundings)),
      autopilot_(options.system, outside_.send),
      launch_(scenario, options, autopilot_),
      logbook_(scenario),
      phase_began_(outside_.clock()),
      due_(phase_began_) {
  if (options.people.empty()) {
    const std::string note = "Without --people, only the scenario's people are avoided.";
    outside_.say(note);
    logbook_.add_note(note);
  }
}

void Mission::hear_people(std::string_view message) {
  const bool was_faultless = feed_.rejected() == 0;
  feed_.hear(message, outside_.clock());
  if (was_faultless && feed_.rejected() > 0) {
    outside_.say("A message of the people feed was left out: " + feed_.fault() + ".");
  }
}

void Mission::step() {
  const double now = outside_.clock();
  if (phase_ == Phase::done) return;
  autopilot_.keep_up(now);
  if (phase_ == Phase::waiting) return wait(now);
  if (const std::string reason = find_takeover(telemetry()); !reason.empty()) return yield(reason);
  if (phase_ == Phase::stopping) return keep_stopping(now);
  if (phase_ == Phase::handing_over) return hand_over(now);
  if (const std::string fault = find_fault(now); !fault.empty()) return abort(fault);
  if (!take_turn(now)) return;
  if (phase_ == Phase::climbing) return climb(now);
  fly(now);
}

void Mission::abort(const std::string& reason) {
  if (phase_ == Phase::waiting) {
    phase_ = Phase::done;
    logbook_.add_note("The flight did not start: " + reason + ".");
    if (may_rest_on_our_setpoints()) {
      autopilot_.events() = {};
      begin_stop(Outcome::aborted, {});
    }
  } else if (phase_ == Phase::climbing || phase_ == Phase::flying) {
    if (const std::string takeover = find_takeover(telemetry()); !takeover.empty()) {
      return yield(takeover);
    }
    begin_stop(Outcome::aborted, reason);
  }
}

Record Mission::finish() {
  logbook_.add_closing_notes(telemetry(), feed_, ending_);
  if (logbook_.is_empty()) {
    const double now = outside_.clock();
    const Vec3 unknown = std::nan("") * Vec3{};
    if (has_state(now)) {
      lookout_.look(now, 0);
      logbook_.add_moment(0, lookout_.state_at(now), lookout_.sightings(), false);
    } else {
      logbook_.add_moment(0, {unknown, unknown}, {}, false);
    }
  }
  return logbook_.close(ending_);
}

bool Mission::has_state(double now) const {
  return telemetry().fix_freshness.age(now) <= options_.state_timeout;
}

// PX4 accepts OFFBOARD on the setpoints sent while waiting, and would fail safe if they just ended.
bool Mission::may_rest_on_our_setpoints() const {
  const Telemetry& known = telemetry();
  const bool may_be_entering = known.mode_was_requested && find_takeover(known).empty();
  return autopilot_.is_supported() && known.dialect().lives_on_setpoints &&
         known.heartbeat.is_armed && known.footing != Footing::on_ground &&
         (known.is_in_our_mode() || may_be_entering);
}

std::string Mission::find_fault(double now) const {
  // Lateness comes first: whatever held this process up has aged the inputs too.
  if (std::string late = find_lateness(options_, now - due_); !late.empty()) return late;
  const std::string stale = find_stale_input(options_, telemetry(), feed_, now);
  if (!stale.empty()) return stale + " went stale";
  Events events = telemetry().events;
  events.estimator_reset &= phase_ == Phase::flying;  // PX4 resets its heading as it climbs
  return find_estimator_fault(options_, events);
}

// In flight, turns keep to a fixed beat, so that lateness adds up if the controller cannot.
bool Mission::take_turn(double now) {
  if (now < due_) return false;
  due_ = (phase_ == Phase::flying ? due_ : now) + scenario_.controller.period;
  return true;
}

void Mission::add_moment(double now) {
  const double time = now - flight_began_;
  lookout_.look(now, time);
  // Once the estimate has jumped, it no longer says what the vehicle is near.
  const bool is_sound = find_estimator_fault(options_, telemetry().events).empty();
  logbook_.add_moment(time, lookout_.state_at(now), lookout_.sightings(), is_sound);
}

void Mission::wait(double now) {
  if (take_turn(now) && autopilot_.is_supported() && telemetry().dialect().lives_on_setpoints) {
    autopilot_.send_velocity({});
  }
  const Launch::Progress progress = prepare(now);
  if (progress.stage == Launch::Stage::climbing) return take_command(Phase::climbing, now);
  if (progress.stage == Launch::Stage::ready) return take_command(Phase::flying, now);
  if (progress.stage == Launch::Stage::refused) return abort(progress.reason);
  if (now - phase_began_ > options_.wait) {
    return abort("it waited " + text_of(options_.wait) + " s for " + progress.reason);
  }
  std::string news = "Waiting for " + progress.reason + ".";
  if (!telemetry().warning.empty()) news += " The autopilot says: " + telemetry().warning;
  if (std::exchange(last_news_, news) != news) outside_.say(news);
}

Launch::Progress Mission::prepare(double now) {
  if (autopilot_.is_found() && !autopilot_.is_supported()) {
    return {Launch::Stage::refused, "the vehicle is not a copter with ArduPilot or PX4"};
  }
  autopilot_.forget_lag();
  feed_.forget_lag();
  const std::string stale = find_stale_input(options_, telemetry(), feed_, now);
  if (!stale.empty()) return {Launch::Stage::waiting, stale};
  if (options_.start_here) lookout_.start_here(now);
  lookout_.look(now, 0);
  const Vec3 position = lookout_.state_at(now).position;
  return launch_.prepare(now, position, lookout_.is_anyone_near(position));
}

void Mission::take_command(Phase phase, double now) {
  const Vec3 offset = lookout_.state_at(now).position - scenario_.start.position;
  if (phase == Phase::flying && norm(offset) > 1) {
    logbook_.add_note("The flight began " + sim::in_hundredths(norm(offset)) +
                      " m from the scenario's start.");
  }
  outside_.say(phase == Phase::climbing ? "Taking off." : "Flying.");
  autopilot_.events() = {};
  phase_ = phase;
  due_ = now;
}

void Mission::climb(double now) {
  const Launch::Stage stage = launch_.climb(now);
  if (stage == Launch::Stage::ready) return take_command(Phase::flying, now);
  if (stage == Launch::Stage::refused) return abort("the take-off took too long");
  if (!telemetry().dialect().lives_on_setpoints) return;  // one would end ArduCopter's take-off
  autopilot_.send_velocity(
      {0, 0,
       climb_rate(scenario_.controller.vehicle, lookout_.state_at(now).position[2],
                  scenario_.start.position[2])});
}

void Mission::fly(double now) {
  const double was_due = due_ - scenario_.controller.period;
  flight_began_ = std::min(flight_began_, now);
  add_moment(now);
  if (const std::optional<Outcome> ending = logbook_.ending()) return begin_stop(*ending, {});

  control::Input input = scenario_.input_at(now, lookout_.state_at(now), lookout_.people());
  input.applied = applied_;
  const double began = outside_.clock();
  const control::Status status = outside_.update(input, output_);
  const double ended = outside_.clock();
  const Setpoint setpoint = setpoint_of(scenario_.controller, input, output_);
  std::string fault = find_lateness(options_, ended - was_due);
  if (fault.empty()) fault = find_update_fault(status, setpoint.velocity);

  sim::Update update{{}, status, output_.diagnostics, 1000 * (ended - began)};
  if (!fault.empty()) {
    abort(fault);
    return logbook_.add_update(update);
  }
  autopilot_.send_velocity(setpoint.velocity);
  applied_ = setpoint.applied;
  update.command = setpoint.velocity;
  logbook_.add_update(update);
  logbook_.add_snapshot(output_.plan, outside_.route());
}

void Mission::begin_stop(Outcome ending, const std::string& reason) {
  autopilot_.send_velocity({});
  phase_ = Phase::stopping;
  ending_ = ending;
  phase_began_ = outside_.clock();
  due_ = phase_began_ + scenario_.controller.period;
  if (!reason.empty()) logbook_.add_note("The flight was stopped: " + reason + ".");
  outside_.say(reason.empty() ? "Stopping." : "Stopping: " + reason + ".");
}

void Mission::keep_stopping(double now) {
  if (!take_turn(now)) return;
  autopilot_.send_velocity({});
  const bool is_known = has_state(now);
  if (is_known && ending_ != Outcome::arrived && !logbook_.is_empty()) add_moment(now);
  const bool is_moving =
      is_known && telemetry().is_in_our_mode() && norm(lookout_.state_at(now).velocity) > kAtRest;
  if (now - phase_began_ < (is_moving ? kLongestStop : kShortestStop)) return;
  const bool needs_hold =
      telemetry().dialect().lives_on_setpoints && telemetry().footing != Footing::on_ground;
  phase_ = needs_hold ? Phase::handing_over : Phase::done;
  phase_began_ = now;
}

// Left in OFFBOARD without setpoints, PX4 may land or fly home, so they go on until it has left.
// Each request answers a heartbeat that shows the mode still to be ours, so as not to override the
// pilot.
void Mission::hand_over(double now) {
  if (!telemetry().is_in_our_mode()) {
    phase_ = Phase::done;
    return;
  }
  if (now - phase_began_ > kLongestHandOver) {
    phase_ = Phase::done;
    return logbook_.add_note("PX4 did not confirm that it is in Hold.");
  }
  if (telemetry().heartbeat_time > hold_requested_.value_or(phase_began_)) {
    autopilot_.request_hold();
    hold_requested_ = now;
  }
  if (take_turn(now)) autopilot_.send_velocity({});
}

void Mission::yield(const std::string& reason) {
  phase_ = Phase::done;
  if (hold_requested_) return;  // the change of mode is the one asked for
  logbook_.add_note("Berth let go of the vehicle: " + reason + ".");
}

}  // namespace berth::flight
