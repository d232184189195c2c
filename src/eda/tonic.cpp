#include "tonic.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

#include "stretch.h"

namespace berth::eda {
namespace {

constexpr double kSmallestImpulse = 0.1;    // µS of driver
constexpr double kSmallestResponse = 0.01;  // µS of conductance

/// 1 between impulses, the minima that bound them included; 0 within one.
std::vector<std::uint8_t> quiet_samples(std::span<const double> driver, double smallest_impulse) {
  std::vector<std::uint8_t> quiet(driver.size(), 1);
  const std::size_t last = driver.size() - 1;
  for (std::size_t i = 0; i < last;) {
    const std::size_t onset = i;
    while (i < last && driver[i + 1] > driver[i]) ++i;
    const double peak = driver[i];
    while (i < last && driver[i + 1] <= driver[i]) ++i;
    if (peak - std::min(driver[onset], driver[i]) > smallest_impulse) {
      std::fill(&quiet[onset + 1], &quiet[i], 0);
    }
  }
  return quiet;
}

double resting_level(std::span<const double> driver, std::span<const std::uint8_t> quiet,
                     const Stretch& window) {
  double sum = 0;
  int count = 0;
  for (std::size_t i = window.begin; i < window.end; ++i) {
    sum += quiet[i] * driver[i];
    count += quiet[i];
  }
  if (count > 2) return sum / count;
  std::vector<double> values(driver.data() + window.begin, driver.data() + window.end);
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

/// Runs the filter from one knot to just before the next, or to the end. Returns by how much the
/// tonic level exceeds the conductance at most, both knots included.
double run_interval(const Pchip& tonic, std::size_t interval, const Response& response,
                    std::span<const double> conductance, Response::State& state) {
  const Cubic cubic = tonic.piece(interval);
  const std::size_t next = tonic.places[interval + 1];
  Response::State now = state;
  double excess = 0;
  double place = cubic.origin;
  for (std::size_t i = tonic.places[interval]; i < next; ++i, ++place) {
    excess = std::max(excess, response.step(now, cubic.at(place)) - conductance[i]);
  }
  state = now;
  return std::max(excess, response.step(now, tonic.levels[interval + 1]) - conductance[next]);
}

// Lowering a knot bends the curve only from two knots before it, so going backwards, the filter's
// state there is still that of the first pass. This keeps the work linear.
void lower_under_data(Pchip& tonic, const Response& response, std::span<const double> conductance) {
  const Response::State at_rest{tonic.levels.front(), tonic.levels.front()};
  std::vector<Response::State> states(tonic.places.size(), at_rest);
  std::vector<double> excesses(tonic.intervals());
  for (std::size_t interval = 0; interval < tonic.intervals(); ++interval) {
    states[interval + 1] = states[interval];
    excesses[interval] = run_interval(tonic, interval, response, conductance, states[interval + 1]);
  }
  std::size_t first_bent = tonic.intervals();
  for (std::size_t interval = tonic.intervals(); interval-- > 0;) {
    if (interval >= first_bent) {
      Response::State state = states[first_bent];
      for (std::size_t again = first_bent; again <= interval; ++again) {
        excesses[interval] = run_interval(tonic, again, response, conductance, state);
      }
    }
    if (excesses[interval] <= 0) continue;
    tonic.levels[interval] -= excesses[interval];
    tonic.levels[interval + 1] -= excesses[interval];
    first_bent = interval - std::min<std::size_t>(interval, 2);
  }
}

}  // namespace

Pchip tonic_driver(std::span<const double> conductance, std::span<const double> driver,
                   const Response& response, double rate, double knot_spacing) {
  const std::vector<std::uint8_t> quiet =
      quiet_samples(driver, std::max(kSmallestImpulse, kSmallestResponse / response.peak()));
  const auto spacing = static_cast<std::size_t>(std::max(1.0, std::round(knot_spacing * rate)));
  const std::size_t last = driver.size() - 1;

  Pchip tonic{{0}, {}};
  // A knot just short of the last would make the curve kink.
  for (std::size_t place = spacing; place + spacing / 2 < last; place += spacing) {
    tonic.places.push_back(place);
  }
  tonic.places.push_back(last);
  for (const std::size_t place : tonic.places) {
    const Stretch window{place - std::min(place, spacing), std::min(place + spacing, last) + 1};
    tonic.levels.push_back(std::min(resting_level(driver, quiet, window), conductance[place]));
  }
  lower_under_data(tonic, response, conductance);
  return tonic;
}

}  // namespace berth::eda
