// What went wrong in a flight, simulated or real.
#pragma once

#include <optional>
#include <string>

#include "berth/sim/arc.h"
#include "berth/sim/scenario.h"

namespace berth::sim {

/// From the best to the worst. A flight's outcome is the worst that happened in it.
enum class Outcome {
  arrived,
  timed_out,
  alarmed,   // someone's arousal went more than a tenth over their threshold
  aborted,   // a real flight was stopped; the notes say why
  intruded,  // came within someone's safety distance
  left_bounds,
  hit_ground,  // the floor, if that is at z = 0 or below
  collided,
};

struct Contact {
  std::string what;  // as a note names it
  double time = 0;
  double speed = 0;
};

/// The vehicle within someone's safety distance, as seen from above.
struct Encroachment {
  std::string person;
  double time = 0;
  double distance = 0;  // as `distance_to`
  double allowed = 0;
  double height = 0;  // m above their head
};

struct Alarm {
  std::string person;
  double time = 0;
  double arousal = 0;
  double threshold = 0;

  /// Whether it is enough to decide the outcome.
  [[nodiscard]] bool is_grave() const { return arousal > 1.1 * threshold; }
};

/// m, horizontal, from the hull to the person's centre.
double distance_to(const Person& person, const Vec3& position, const Vehicle& vehicle);

/// Whether a vehicle that is anywhere among `heights` over `position` is within the person's safety
/// distance.
bool intrudes(const control::Options& options, const Person& person, const Vec2& position,
              const Range& heights);

/// The first contact of each kind, and the worst of each kind of harm to people.
struct Incidents {
  std::optional<Contact> obstacle{};
  std::optional<Contact> ground{};
  std::optional<Contact> fence{};
  std::optional<Encroachment> intrusion{};
  std::optional<Encroachment> overflight{};  // above the heights at which the distance holds
  std::optional<Alarm> alarm{};

  /// Arcs come in order of time.
  void check_contacts(const Scenario& scenario, const Arc& arc);
  /// `person` is as at the start of the arc, and walks straight on.
  void check_distance(const control::Options& options, const std::string& id, const Person& person,
                      const Arc& arc);
  /// Over the part of the arc, from `since` on, for which they are present.
  void check_distance(const control::Options& options, const Track& track, const Arc& arc,
                      double since = -kInfinity);
  void add_alarm(const Alarm& another);

  /// `arrived` if nothing stands in the way of that.
  [[nodiscard]] Outcome worst() const;
};

}  // namespace berth::sim
