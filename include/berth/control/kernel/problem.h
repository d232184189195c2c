// One update's work as a back end sees it: plain `float` data, relative to the vehicle. The arrays
// follow the header in one block of memory, so a single copy takes the whole problem to a GPU.
#pragma once

#include <cstddef>
#include <cstdint>

#include "berth/arousal/formula.h"
#include "berth/dynamics/full_state.h"
#include "berth/dynamics/limits.h"
#include "berth/math/noise.h"
#include "berth/math/vec.h"

namespace berth::control {

#ifdef __CUDACC__
namespace gpu {
extern __shared__ uint4 dynamic_memory[];
}
#endif

inline constexpr int kProblemAlignment = 16;

/// With a self-set temperature, sample i runs in heat i mod kHeats and only the winners are
/// weighed.
inline constexpr int kHeats = 32;

/// An array, by its distance in bytes from the start of the problem.
template <class Element>
struct Slice {
  int offset;
  int count;
};

struct alignas(kProblemAlignment) LevelWeights {
  Vec<float, arousal::weight_count(2)> values;
};

/// Each kind of hazard is sorted by how soon a rollout can come near it, so those that a step must
/// look at are the first few.
struct alignas(kProblemAlignment) StepSchedule {
  float discount;
  int people;
  int discs;
  int polygons;
};

inline constexpr float kNowhere = -1e9F;

struct alignas(kProblemAlignment) PersonHazard {
  Vec<float, 2> position;
  Vec<float, 2> velocity;
  // See arousal::Zone. In the plane the radius is a horizontal one, and takes in `squared_near`.
  float zone_squared_radius;
  float zone_lead;
  float zone_trail;
  float head;          // height; in the plane, as much of it as counts
  float squared_near;  // a step that ends farther off cannot come within the margin
  float inverse_threshold;
  float keep_out;           // from the vehicle's centre to theirs; kNowhere if it does not hold
  float overflight_radius;  // the same, higher up than their safety distance reaches
  Vec<float, 2> forward;
  int own_weights;  // the offset of LevelWeights for their height; 0 for the common ones
};

struct alignas(kProblemAlignment) DiscHazard {
  Vec<float, 2> center;
  float squared_near;
  float radius;
};

struct alignas(kProblemAlignment) PolygonHazard {
  Vec<float, 2> near_min;  // a step that ends outside this box cannot come within the margin
  Vec<float, 2> near_max;
  Slice<Vec<float, 2>> vertices;
};

struct alignas(kProblemAlignment) RouteAim {
  Vec<float, 3> position;  // where the step should end
  float weight;
};

struct BarrierCost {
  float hit;
  float slope;
  float margin;
};

/// The shares of the barriers' margins that hold at one place.
template <class T>
struct MarginShares {
  T arousal;
  T people;
  T obstacles;
};

struct alignas(kProblemAlignment) Problem {
  int bytes;  // with the arrays
  int samples;
  int steps;
  float step_seconds;

  noise::Key noise_key;
  int knot_steps;
  float inverse_knot_steps;
  Vec<float, 3> noise;  // standard deviations
  float finest_scale;
  float temperature;  // 0 if the host sets it, from the heats' winners

  int progress_mask;  // 1 if progress is costed only at every second step, and otherwise 0
  float progress_weight;
  float progress_lead;  // s
  float arrival_gain;
  float arrival_distance;
  float cruising_seconds;
  float inverse_cruising_distance;  // within which the credit for speed fades out
  float outlook_weight;
  float terminal_weight;
  float height_weight;
  float height_min;  // it comes down to a lower goal
  float height_max;
  float smoothness_weight;          // on the squared change of input over a step
  float first_smoothness_weight;    // the same from the last command, which was a period ago
  Vec<float, 3> importance_weight;  // λ Σ⁻¹
  BarrierCost arousal;
  BarrierCost people;
  BarrierCost overflight;
  BarrierCost obstacles;
  Vec<float, 3>
      tight_place;        // where the obstacles' margin gives way: the goal, or a gap on the route
  float margin_regained;  // for each metre from the goal
  bool has_tight_goal;    // whether any of the next are under 1
  MarginShares<float> margins_at_goal;

  Vec<float, dynamics::kMostFullStates> start;
  Vec<float, 3> last_input;
  Vec<float, 3> goal;
  dynamics::Limit<float> speed_limit;
  float max_acceleration;  // that is available in every direction
  float response_time;     // s; a feedback law that is any quicker would overshoot

  float vehicle_radius;
  float clearance;     // m that noise and gusts could take; nearer than this counts as a hit
  float overhead;      // m above a head to which the safety distance holds
  float height_scale;  // on gaps above and below, where the margin is narrower
  float safe_height;   // over everyone in reach
  float growth_rate;
  float growth_time;
  arousal::Limits<float> arousal_limits;
  int fence_first_step;
  Vec<float, 3> fence_min;
  Vec<float, 3> fence_max;

  alignas(kProblemAlignment) Vec<float, arousal::weight_count(3)> common_weights;

  int model_offset;
  Slice<float> plan;      // [step][input], which the samples perturb
  Slice<RouteAim> route;  // one a step; empty to head straight for the goal
  Slice<StepSchedule> schedule;
  Slice<PersonHazard> crowd;
  Slice<DiscHazard> discs;
  Slice<PolygonHazard> polygons;

  template <class Element>
  [[nodiscard]] BERTH_HD const Element* at(int offset) const {
#ifdef __CUDA_ARCH__
    // A kernel reads this header from its argument, where a field costs no load, and the arrays
    // from the copy in shared memory.
    const void* base = gpu::dynamic_memory;
#else
    const void* base = this;
#endif
    return reinterpret_cast<const Element*>(static_cast<const std::byte*>(base) + offset);
  }

  template <class Element>
  [[nodiscard]] BERTH_HD const Element* at(const Slice<Element>& slice) const {
    return at<Element>(slice.offset);
  }

  [[nodiscard]] BERTH_HD bool has_route() const { return route.count > 0; }
  [[nodiscard]] BERTH_HD bool has_fixed_temperature() const { return temperature > 0; }
};

}  // namespace berth::control
