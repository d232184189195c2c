#include "controller_notes.h"

#include <fmt/format.h>

#include <algorithm>

#include "berth/sim/notes.h"
#include "berth/sim/results.h"

namespace berth::sim {
namespace {

using control::Diagnostics;

constexpr double kClearlyUnder = 0.9;    // of a limit
constexpr double kRealPart = 0.2;        // of the updates
constexpr double kOftenReplaced = 0.03;  // likewise
constexpr double kTellingWind = 0.05;    // of the acceleration limit
constexpr double kTellingLag = 0.05;     // s

using Updates = std::vector<const Update*>;

template <class Value>
double median_of(const Updates& updates, const Value& value) {
  std::vector<double> values;
  for (const Update* update : updates) values.push_back(value(update->diagnostics));
  return percentiles_of(std::move(values)).p50;
}

std::string share_of(std::size_t count, const Updates& all) {
  return fmt::format("in {} of {} updates", count, all.size());
}

bool is_over(double share, std::size_t count, const Updates& all) {
  return static_cast<double>(count) > share * static_cast<double>(all.size());
}

/// Why a limit was lowered in these updates, as far as they tell.
std::string reasons_for(const control::Options& options, const Updates& lowered, bool is_speed) {
  const double asked = options.vehicle.max_acceleration;
  const double wind = median_of(lowered, [](auto& d) { return norm(horizontal(d.wind)); });
  const double lag = median_of(lowered, [](auto& d) { return d.lag; });
  const double usable = median_of(lowered, [](auto& d) { return d.acceleration_limit; });
  std::string reasons;
  const auto add = [&](const std::string& reason) {
    reasons += (reasons.empty() ? "" : "; ") + reason;
  };
  if (wind > kTellingWind * asked) add("the wind pushed with " + in_hundredths(wind) + " m/s²");
  if (lag > kTellingLag) add("the vehicle answered " + in_hundredths(lag) + " s late");
  if (usable + wind < kClearlyUnder * asked) add("the vehicle delivered less than was asked of it");
  if (is_speed && usable_speed(options) < options.vehicle.max_speed) {
    add("a stop must fit in the horizon, and a longer horizon lifts this");
  }
  return reasons.empty() ? "a stop must leave room for gusts and noise" : reasons;
}

void note_limit(const control::Options& options, const Updates& all, double Diagnostics::*limit,
                std::vector<std::string>& notes) {
  const bool is_speed = limit == &Diagnostics::speed_limit;
  const double given = is_speed ? options.vehicle.max_speed : options.vehicle.max_acceleration;
  Updates lowered;
  std::copy_if(all.begin(), all.end(), std::back_inserter(lowered), [&](const Update* update) {
    return update->diagnostics.*limit < kClearlyUnder * given;
  });
  if (!is_over(kRealPart, lowered.size(), all)) return;
  notes.push_back(
      fmt::format("{} was held to {} {}, not {}, {}: {}.", is_speed ? "Speed" : "Acceleration",
                  in_hundredths(median_of(lowered, [&](auto& d) { return d.*limit; })),
                  is_speed ? "m/s" : "m/s²", text_of(given), share_of(lowered.size(), all),
                  reasons_for(options, lowered, is_speed)));
}

}  // namespace

void note_controller(const control::Options& options, const Flight& flight,
                     std::vector<std::string>& notes) {
  Updates all;
  for (const Moment& moment : flight.moments) {
    if (moment.update) all.push_back(&*moment.update);
  }
  const auto count = [&](const auto& holds) {
    return static_cast<std::size_t>(std::count_if(all.begin(), all.end(), holds));
  };
  note_limit(options, all, &Diagnostics::speed_limit, notes);
  note_limit(options, all, &Diagnostics::acceleration_limit, notes);
  const std::size_t replaced =
      count([](const Update* u) { return u->diagnostics.command_replaced; });
  if (is_over(kOftenReplaced, replaced, all)) {
    notes.push_back("The sampled command would have left no clear stop, and was replaced, " +
                    share_of(replaced, all) + ".");
  }
  for (const control::StatusFlag& flag : control::kStatusFlags) {
    const std::size_t raised = count([&](const Update* u) { return u->status.*flag.is_set; });
    if (raised == 0) continue;
    notes.push_back(
        fmt::format("The controller reported {} {}.", flag.name, share_of(raised, all)));
  }
}

}  // namespace berth::sim
