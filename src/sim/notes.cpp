#include "berth/sim/notes.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "berth/io/text.h"
#include "controller_notes.h"

namespace berth::sim {
namespace {

/// An id from a file or a feed may be a bare number, and must not steer a terminal.
std::string name_of_person(const std::string& id) {
  std::string name = io::excerpt(id);
  std::replace_if(
      name.begin(), name.end(), [](unsigned char c) { return c < ' ' || c == 0x7f; }, '?');
  return name.starts_with("person ") ? name : "person " + name;
}

void note_incidents(const Incidents& incidents, std::vector<std::string>& notes) {
  const auto note_contact = [&](const std::optional<Contact>& contact, const char* verb) {
    if (!contact) return;
    notes.push_back(fmt::format("{} {} after {:.2f} s, at {:.2f} m/s.", verb, contact->what,
                                contact->time, contact->speed));
  };
  note_contact(incidents.obstacle, "Hit");
  note_contact(incidents.ground, "Hit");
  note_contact(incidents.fence, "Crossed");
  if (const auto& pass = incidents.intrusion) {
    notes.push_back(fmt::format(
        "Came within {:.3f} m of {} after {:.2f} s; their safety distance is {} m.", pass->distance,
        name_of_person(pass->person), pass->time, text_of(pass->allowed)));
  }
  if (const auto& pass = incidents.overflight) {
    notes.push_back(fmt::format("Flew over {} after {:.2f} s, {:.1f} m above their head.",
                                name_of_person(pass->person), pass->time, pass->height));
  }
  if (const auto& alarm = incidents.alarm) {
    notes.push_back(fmt::format(
        "The arousal of {} reached {:.3f} after {:.2f} s, over their threshold of {}.",
        name_of_person(alarm->person), alarm->arousal, alarm->time, text_of(alarm->threshold)));
  }
}

/// The one that held for them at the end of the flight.
double last_threshold(const Scenario& scenario, const Flight& flight, std::size_t person) {
  const std::vector<MindStep>& steps = flight.minds.steps;
  const auto last = std::find_if(steps.rbegin(), steps.rend(),
                                 [&](const MindStep& step) { return step.person == person; });
  return last != steps.rend() ? last->belief.threshold
                              : scenario.people[person].threshold.value_or(scenario.threshold);
}

void note_occupied_goal(const Scenario& scenario, const Flight& flight,
                        std::vector<std::string>& notes) {
  const control::Options& options = scenario.controller;
  const Vec3& goal = scenario.goal.position;
  std::string note;
  for (std::size_t i = 0; i < scenario.people.size(); ++i) {
    const std::optional<Person> person = scenario.people[i].at(flight.moments.back().time);
    if (!person || !person->is_standing()) continue;
    const std::string opening = fmt::format(
        "The goal is {:.2f} m from where {} stands: hovering there would ",
        norm(person->position - horizontal(goal)), name_of_person(scenario.people[i].id));
    if (intrudes(options, *person, horizontal(goal), {goal[2], goal[2]})) {
      note = opening + "be within their safety distance.";
      break;
    }
    const double arousal = options.safety.model.felt_by(*person, {goal, {}});
    const double threshold = last_threshold(scenario, flight, i);
    if (arousal > threshold) {
      note = opening + fmt::format("alarm them, with an arousal of {:.2f} against {}.", arousal,
                                   text_of(threshold));
    }
  }
  if (!note.empty()) notes.push_back(note);
}

// A fitted model has the scale of its own recordings, which the default threshold may not suit.
void note_idle_threshold(const Scenario& scenario, std::vector<std::string>& notes) {
  if (!scenario.has_common_threshold() || scenario.people.empty()) return;
  const control::Options& options = scenario.controller;
  const double felt = options.safety.model.felt_on_approach(
      options.safety.distance + options.vehicle.radius, options.vehicle.max_speed);
  if (felt >= scenario.threshold) return;
  notes.push_back("The threshold, " + text_of(scenario.threshold) +
                  ", has no effect: flying at someone at top speed gives only " +
                  in_hundredths(felt) +
                  " at the safety distance. Lower safety.threshold to suit the model.");
}

std::string why_time_ran_out(const Scenario& scenario, const Flight& flight) {
  constexpr double kProgress = 0.05;         // of the way left, within the next range
  constexpr Range kProgressRange{0.1, 0.5};  // m
  const auto to_go = [&](const Moment& moment) {
    return norm(scenario.goal.position - moment.state.position);
  };
  double nearest = to_go(flight.moments.front());
  double last_progress = 0;
  for (const Moment& moment : flight.moments) {
    const double least = std::clamp(kProgress * nearest, kProgressRange.low, kProgressRange.high);
    if (to_go(moment) > nearest - least) continue;
    nearest = to_go(moment);
    last_progress = moment.time;
  }
  const double left = to_go(flight.moments.back());
  const bool stalled = flight.moments.back().time - last_progress > scenario.controller.stall_time;
  return "Time ran out " + text_of(std::round(10 * left) / 10) + " m from the goal" +
         (stalled ? ", and the vehicle was getting no nearer."
                  : "; a longer simulation.duration would let it fly on.");
}

}  // namespace

std::string in_hundredths(double value) { return text_of(std::round(100 * value) / 100); }

std::vector<std::string> notes_on(const Scenario& scenario, const Flight& flight) {
  std::vector<std::string> notes;
  note_incidents(flight.incidents, notes);
  notes.insert(notes.end(), scenario.notes.begin(), scenario.notes.end());
  if (flight.ending == Outcome::timed_out) notes.push_back(why_time_ran_out(scenario, flight));
  if (!flight.reached_goal()) {
    note_occupied_goal(scenario, flight, notes);
    if (flight.route_failure != planner::Failure::none) {
      notes.push_back("The planner found no route: " + std::string(describe(flight.route_failure)) +
                      ".");
    }
  }
  if (flight.beyond_data) {
    const auto excess =
        describe_excess(scenario.controller.safety.model.coverage, *flight.beyond_data);
    notes.insert(notes.end(), excess.begin(), excess.end());
  }
  note_idle_threshold(scenario, notes);
  note_controller(scenario.controller, flight, notes);
  return notes;
}

}  // namespace berth::sim
