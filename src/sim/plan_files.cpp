#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>
#include <nlohmann/json.hpp>

#include "berth/report/page.h"
#include "berth/sim/planning.h"
#include "report_data.h"

namespace berth::sim {
namespace {

using nlohmann::json;
using planner::Trajectory;

constexpr int kSummaryFormat = 1;
constexpr double kMostRows = 1e6;
constexpr int kRowsShown = 1000;
constexpr int kRowsOfAnAlternative = 100;
constexpr std::size_t kAlternativesShown = 24;

double fastest_walk(const std::vector<Track>& people) {
  double fastest = 0;
  for (const Track& track : people) {
    for (std::size_t i = 1; i < track.waypoints.size(); ++i) {
      const Waypoint& from = track.waypoints[i - 1];
      const Waypoint& to = track.waypoints[i];
      fastest = std::max(fastest, norm(to.position - from.position) / (to.time - from.time));
    }
  }
  return fastest;
}

/// Follows a flight forwards in time. It looks at someone again only once they could have come
/// within the model's range, or be the nearest.
class Onlooker {
 public:
  explicit Onlooker(const Scenario& scenario)
      : scenario_(scenario),
        fastest_(fastest_walk(scenario.people)),
        last_{0, scenario.start},
        meetings_(scenario.people.size()) {}

  Moment see(double time, const VehicleState& state) {
    const control::Options& options = scenario_.controller;
    const arousal::Model& model = options.safety.model;
    closed_ += norm(state.position - last_.state.position) + fastest_ * (time - last_.time);
    last_ = {time, state};
    double nearest = kInfinity;
    for (std::size_t i = 0; i < meetings_.size(); ++i) {
      if (meetings_[i] - closed_ > std::max(model.range, nearest)) continue;
      const std::optional<Person> person = scenario_.people[i].at(time);
      if (!person) continue;
      const double distance = norm(person->position - horizontal(state.position));
      meetings_[i] = closed_ + distance;
      nearest = std::min(nearest, distance);
      if (distance >= model.range) continue;
      const double felt = model.felt_by(*person, state);
      last_.arousal = std::max(last_.arousal, felt);
      last_.is_alarmed |= felt > person->threshold.value_or(scenario_.threshold);
    }
    last_.nearest = nearest - options.vehicle.radius;
    return last_;
  }

 private:
  const Scenario& scenario_;
  double fastest_;  // m/s
  Moment last_;
  double closed_ = 0;             // m: the most that any distance can have shrunk so far
  std::vector<double> meetings_;  // for each person, the least `closed_` at which they can be met
};

/// Every `step` seconds, and the end.
std::vector<double> times_of(const Trajectory& trajectory, double step) {
  std::vector<double> times;
  const double end = trajectory.duration();
  for (int row = 0; row == 0 || row * step < end - 0.01 * step; ++row) times.push_back(row * step);
  times.push_back(end);
  return times;
}

std::string trajectory_csv(const Scenario& scenario, const Trajectory& trajectory) {
  std::string text = "t,x,y,z,vx,vy,vz,ax,ay,az,arousal,nearest_person\n";
  if (trajectory.segments.empty()) return text;
  const auto out = std::back_inserter(text);
  const double step = std::max(scenario.controller.period, trajectory.duration() / kMostRows);
  Onlooker onlooker(scenario);
  for (const double time : times_of(trajectory, step)) {
    const Moment moment = onlooker.see(time, trajectory.state_at(time));
    fmt::format_to(out, "{:.10g},{:.6f},{:.6f},{:.6f},{:.6f},", time,
                   fmt::join(moment.state.position.values, ","),
                   fmt::join(moment.state.velocity.values, ","),
                   fmt::join(trajectory.acceleration_at(time).values, ","), moment.arousal);
    if (std::isfinite(moment.nearest)) fmt::format_to(out, "{:.6f}", moment.nearest);
    text += '\n';
  }
  return text;
}

/// With no trajectory, the vehicle stays at the start.
Flight flight_of(const Scenario& scenario, const Trajectory& trajectory) {
  Flight flight;
  Onlooker onlooker(scenario);
  if (trajectory.segments.empty()) {
    flight.moments.push_back(onlooker.see(0, scenario.start));
    return flight;
  }
  for (const double time : times_of(trajectory, trajectory.duration() / kRowsShown)) {
    flight.moments.push_back(onlooker.see(time, trajectory.state_at(time)));
  }
  return flight;
}

json segments_json(const Trajectory& trajectory) {
  json segments = json::array();
  for (const planner::Curve& curve : trajectory.segments) {
    json points = json::array();
    for (const Vec3& point : curve.control_points) points.push_back(point.values);
    segments.push_back({{"duration", curve.duration}, {"control_points", points}});
  }
  return segments;
}

double peak_arousal_of(const Flight& flight) {
  double peak = 0;
  for (const Moment& moment : flight.moments) peak = std::max(peak, moment.arousal);
  return peak;
}

json summary_json(const Scenario& scenario, const PlanResult& result, const Flight& flight) {
  const planner::Plan& plan = result.plan;
  const planner::Certificate& certificate = plan.certificate;
  const auto if_planned = [&](const json& value) { return plan.ok() ? value : json(); };
  return {{"format", kSummaryFormat},
          {"certified", plan.ok()},
          {"failure", plan.ok() ? json() : json(name_of(plan.failure))},
          {"reason", plan.ok() ? json() : json(plan.reason)},
          {"duration", if_planned(plan.trajectory.duration())},
          {"cost", if_planned(plan.cost)},
          {"solve_ms", result.solve_ms},
          {"segments", segments_json(plan.trajectory)},
          {"certificate", if_planned({{"obstacle_gap_m", certificate.obstacle_gap},
                                      {"people_gap_m", certificate.people_gap},
                                      {"fence_gap_m", certificate.fence_gap},
                                      {"speed", certificate.speed},
                                      {"climb", certificate.climb},
                                      {"descent", certificate.descent},
                                      {"acceleration", certificate.acceleration}})},
          {"peak_arousal", if_planned(peak_arousal_of(flight))},
          {"arousal_weight", scenario.pilot.planner.arousal_weight},
          {"arousal_model", scenario.model_source},
          {"notes", result.notes}};
}

json alternatives_json(const std::vector<planner::Alternative>& alternatives) {
  json list = json::array();
  for (const planner::Alternative& alternative : alternatives) {
    if (list.size() == kAlternativesShown) break;
    const Trajectory& trajectory = alternative.trajectory;
    json path = json::array();
    for (const double time : times_of(trajectory, trajectory.duration() / kRowsOfAnAlternative)) {
      path.push_back(horizontal(trajectory.state_at(time).position).values);
    }
    list.push_back(
        {{"path", path}, {"cost", alternative.cost}, {"certified", alternative.certified}});
  }
  return list;
}

json rates_json(const Scenario& scenario, const Trajectory& trajectory, const Flight& flight) {
  const Vehicle& vehicle = scenario.controller.vehicle;
  json speeds = json::array();
  json accelerations = json::array();
  for (const Moment& moment : flight.moments) {
    const double share = vehicle.acceleration_share(trajectory.acceleration_at(moment.time));
    speeds.push_back(static_cast<float>(vehicle.horizontal_size(moment.state.velocity)));
    accelerations.push_back(static_cast<float>(share * vehicle.max_acceleration));
  }
  return {{"speed", speeds},
          {"acceleration", accelerations},
          {"max_speed", vehicle.max_speed},
          {"max_acceleration", vehicle.max_acceleration},
          {"each_axis", vehicle.limits_each_axis}};
}

}  // namespace

double peak_arousal(const PlanResult& result) {
  return peak_arousal_of(flight_of(result.scenario, result.plan.trajectory));
}

std::vector<io::OutputFile> plan_files(const PlanResult& result) {
  const Scenario& scenario = result.scenario;
  const Trajectory& trajectory = result.plan.trajectory;
  const Flight flight = flight_of(scenario, trajectory);
  json data = report_data(scenario, flight);
  data["summary"] = summary_json(scenario, result, flight);
  data["alternatives"] = alternatives_json(result.plan.alternatives);
  data["rates"] = rates_json(scenario, trajectory, flight);
  std::vector<io::OutputFile> files = report::report_files("plan", data);
  files.insert(files.begin(), {"trajectory.csv", trajectory_csv(scenario, trajectory)});
  return files;
}

}  // namespace berth::sim
