#include <algorithm>
#include <cmath>

#include "airframe.h"
#include "berth/math/noise.h"
#include "oracle_parts.h"

namespace berth::testing {
namespace {

constexpr double kGraze = 1e-4;

double deviation_of(const Scene& scene, int axis) {
  return noise_deviation(scene.options, axis, oracle::limits_in(scene).acceleration.horizontal);
}

std::vector<double> noise_of(const Scene& scene, std::uint32_t sample) {
  const control::Options& options = scene.options;
  const std::uint32_t stream = noise::stream_of(noise::make_key(options.seed, 0), sample);
  const double finest = options.sampling.finest_scale;
  const double scale = finest + (1 - finest) * std::pow(noise::uniform(stream), 2);
  const double spacing = std::max(
      1.0,
      std::round(std::min(options.sampling.knot_spacing / options.step, options.horizon / 3.0)));
  const auto unit = [&](int knot, int axis) -> double {
    return options.axes == 2 ? noise::gaussians<2>(stream, knot)[axis]
                             : noise::gaussians<3>(stream, knot)[axis];
  };
  std::vector<double> values;
  for (int step = 0; step < options.horizon; ++step) {
    const int knot = static_cast<int>(step / spacing);
    for (int axis = 0; axis < options.axes; ++axis) {
      values.push_back(scale * deviation_of(scene, axis) *
                       std::lerp(unit(knot, axis), unit(knot + 1, axis), step / spacing - knot));
    }
  }
  return values;
}

OracleSample cost_of(const Scene& scene, const oracle::Path& path, double importance) {
  const double motion = oracle::motion_cost(scene, path) + importance;
  const double least = oracle::hazard_cost(scene, path, -kGraze);
  return {motion + least, motion + oracle::hazard_cost(scene, path, kGraze), least > 0, {}};
}

OracleSample sample_of(const Scene& scene, std::uint32_t index, double response_time) {
  const control::Options& options = scene.options;
  std::vector<double> noise = noise_of(scene, index);
  std::vector<Vec3> wanted(options.horizon);
  double importance = 0;
  for (int i = 0; i < std::ssize(noise); ++i) {
    const int axis = i % options.axes;
    wanted[i / options.axes][axis] = scene.plan[i] + noise[i];
    importance += options.sampling.temperature * scene.plan[i] * noise[i] /
                  std::pow(deviation_of(scene, axis), 2);
  }
  OracleSample sample = cost_of(scene, oracle::fly(scene, wanted, response_time), importance);
  sample.noise = std::move(noise);
  return sample;
}

}  // namespace

std::vector<OracleSample> oracle_samples(const Scene& scene) {
  std::vector<OracleSample> samples;
  samples.reserve(scene.options.samples);
  const double response_time =
      scene.lagging ? control::make_airframe(scene.options)->response_time() : scene.options.step;
  for (int index = 0; index < scene.options.samples; ++index)
    samples.push_back(sample_of(scene, index, response_time));
  return samples;
}

OracleSample oracle_plan(const Scene& scene, std::span<const Vec3> accelerations) {
  return cost_of(scene, oracle::fly_freely(scene, accelerations), 0);
}

}  // namespace berth::testing
