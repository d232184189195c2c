#include "people_feed.h"

#include <algorithm>
#include <initializer_list>
#include <nlohmann/json.hpp>

#include "berth/control/options.h"
#include "berth/io/input_error.h"
#include "berth/io/text.h"

namespace berth::flight {
namespace {

using nlohmann::json;

constexpr std::size_t kMostPeople = 1000;

[[noreturn]] void reject(const std::string& field, const std::string& rule) {
  throw io::InputError(field + " " + rule);
}

std::string shown(const std::string& text) { return io::excerpt(json(text).dump(-1, ' ', true)); }

// A misspelt velocity must not pass for a person standing still.
void check_keys(const json& object, const std::string& name,
                std::initializer_list<std::string_view> known) {
  if (!object.is_object()) reject(name, "must be a JSON object");
  for (const auto& item : object.items()) {
    if (std::find(known.begin(), known.end(), item.key()) != known.end()) continue;
    std::string rule = "has the unknown key " + shown(item.key()) + "; its keys are";
    for (const std::string_view key : known) rule.append(" ").append(key);
    reject(name, rule);
  }
}

const json& member(const json& object, const char* key) {
  static const json kAbsent;
  const auto found = object.find(key);
  return found == object.end() ? kAbsent : *found;
}

double number_of(const json& value, const char* key, const Range& range) {
  if (!value.is_number() || !range.holds(value.get<double>())) reject(key, range.rule());
  return value.get<double>();
}

std::optional<double> optional_number(const json& object, const char* key, const Range& range) {
  const json& value = member(object, key);
  return value.is_null() ? std::nullopt : std::optional(number_of(value, key, range));
}

Vec2 pair_of(const json& object, const char* key, const Range& range) {
  const json& value = member(object, key);
  if (!value.is_array() || value.size() != 2) reject(key, "must be a list of 2 numbers");
  return {number_of(value[0], key, range), number_of(value[1], key, range)};
}

std::string id_of(const json& id, std::size_t index) {
  if (id.is_null()) return "live " + std::to_string(index + 1);
  if (id.is_string()) return io::excerpt(id.get<std::string>());
  if (!id.is_number_integer()) reject("id", "must be text or a whole number");
  return id.dump();
}

Sighting sighting_of(const json& object, std::size_t index) {
  check_keys(object, "a person",
             {"id", "position", "velocity", "heading", "head_height", "threshold", "distance"});
  Person person{pair_of(object, "position", kPositionRange)};
  if (!member(object, "velocity").is_null()) {
    person.velocity = pair_of(object, "velocity", {-100, 100});
  }
  person.heading = optional_number(object, "heading", {-1000, 1000});
  person.head_height =
      optional_number(object, "head_height", {-10'000, 10'000}).value_or(person.head_height);
  person.threshold = optional_number(object, "threshold", control::kThresholdRange);
  person.distance = optional_number(object, "distance", kDistanceRange);
  return {id_of(member(object, "id"), index), person};
}

}  // namespace

void PeopleFeed::hear(std::string_view message, double now) {
  try {
    const json scene = json::parse(message, nullptr, false);
    check_keys(scene, "the message", {"time", "people"});
    const json& people = member(scene, "people");
    if (!people.is_array() || people.size() > kMostPeople) {
      reject("people", "must be a list of at most " + std::to_string(kMostPeople));
    }
    std::vector<Sighting> sightings;
    for (const json& person : people) sightings.push_back(sighting_of(person, sightings.size()));
    if (!freshness_.accept(optional_number(scene, "time", {-1e11, 1e11}), now)) {
      reject("time", "must be later than the last message's");
    }
    sightings_ = std::move(sightings);
  } catch (const io::InputError& error) {
    ++rejected_;
    fault_ = error.what();
  }
}

std::vector<Sighting> PeopleFeed::at(double now) const {
  std::vector<Sighting> sightings = sightings_;
  for (Sighting& sighting : sightings) {
    sighting.person.position = sighting.person.position + age(now) * sighting.person.velocity;
  }
  return sightings;
}

}  // namespace berth::flight
