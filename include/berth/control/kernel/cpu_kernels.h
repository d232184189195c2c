// The CPU back end's loops: SIMD across samples. Compiled once for each instruction set.
//
// Every entry point is flattened, and nothing here uses a standard container. An inline function
// left out of line could otherwise reach the whole program in its AVX-512 form.
#pragma once

#include "berth/control/kernel/harm.h"
#include "berth/control/kernel/hazard_costs.h"
#include "berth/control/kernel/model.h"
#include "berth/control/kernel/motion_costs.h"
#include "berth/control/kernel/seeds.h"
#include "berth/math/simd.h"

namespace berth::control {

template <class Model, class Pack = simd::Pack>
class CpuLoops {
 public:
  static constexpr CpuKernels table(const char* instruction_set) {
    return {instruction_set, score_motion, add_hazards, add_weighted_noise,
            expand_samples,  fly_seeds,    fly_plans,   blend_plans};
  }

 private:
  using Words = WordOf<Pack>;
  using PackStage = Stage<Model, Pack>;
  static constexpr int kWidth = Pack::kWidth;
  static constexpr int kInputs = Model::kInputs;

  [[gnu::flatten]] static void score_motion(const Problem& problem, std::uint32_t first, int count,
                                            float* costs) {
    const auto ramp = make_vec<kWidth>([](int lane) { return static_cast<std::uint32_t>(lane); });
    for (int done = 0; done < count; done += kWidth) {
      Pack cost = 0.0F;
      roll_out<Model, Pack>(problem,
                            Words::load(&ramp[0]) + (first + static_cast<std::uint32_t>(done)),
                            [&](const PackStage& stage) {
                              cost += motion_cost(problem, stage);
                              return true;
                            });
      cost.store(costs + done);
    }
  }

  [[gnu::flatten]] static void add_hazards(const Problem& problem,
                                           const Group<std::uint32_t>& samples,
                                           const Group<float>& bounds, Group<float>& costs) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      const Pack bound = Pack::load(&bounds[lane]);
      Pack cost = Pack::load(&costs[lane]);
      roll_out<Model, Pack>(problem, Words::load(&samples[lane]), [&](const PackStage& stage) {
        const auto live = cost < bound;
        if (!any_of(live)) return false;
        cost += hazard_cost(problem, stage, live);
        return true;
      });
      cost.store(&costs[lane]);
    }
  }

  [[gnu::flatten]] static void add_weighted_noise(const Problem& problem,
                                                  const Group<std::uint32_t>& samples,
                                                  const Group<float>& weights, Group<float>* sums) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      const Pack weight = Pack::load(&weights[lane]);
      roll_out<Model, Pack>(problem, Words::load(&samples[lane]), [&](const PackStage& stage) {
        write(read<kInputs>(sums, stage.step, lane) + weight * stage.noise, sums, stage.step, lane);
        return true;
      });
    }
  }

  [[gnu::flatten]] static void expand_samples(const Problem& problem,
                                              const Group<std::uint32_t>& samples,
                                              Group<float>* plans) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      roll_out<Model, Pack>(problem, Words::load(&samples[lane]), [&](const PackStage& stage) {
        write(stage.input, plans, stage.step, lane);
        return true;
      });
    }
  }

  [[gnu::flatten]] static void fly_seeds(const Problem& problem, Group<float>* plans,
                                         Group<float>* states, Assessment& assessment) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      const SeedPilot<Model, Pack> pilot(problem, lane);
      fly(problem, lane, plans, states, assessment,
          [&](const Model& model, const PackStage& stage) { return pilot.next(model, stage); });
    }
  }

  [[gnu::flatten]] static void fly_plans(const Problem& problem, Group<float>* plans,
                                         Group<float>* states, Assessment& assessment) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      fly(problem, lane, plans, states, assessment, [&](const Model&, const PackStage& stage) {
        return read<kInputs>(plans, stage.step + 1, lane);
      });
    }
  }

  [[gnu::flatten]] static void blend_plans(const Problem& problem, const Group<float>* plans,
                                           const Group<float>* weights, int groups, float* plan) {
    const int length = problem.steps * kInputs;
    for (int element = 0; element < length; ++element) {
      Pack sum = 0.0F;
      for (int group = 0; group < groups; ++group) {
        for (int lane = 0; lane < kGroup; lane += kWidth) {
          sum += Pack::load(&weights[group][lane]) *
                 Pack::load(&plans[group * length + element][lane]);
        }
      }
      plan[element] = sum_of(sum);
    }
  }

  template <class Pilot>
  BERTH_HD static void fly(const Problem& problem, int lane, Group<float>* plans,
                           Group<float>* states, Assessment& assessment, const Pilot& pilot) {
    const Model model = *problem.at<Model>(problem.model_offset);
    const Pack zero = 0.0F;
    PackStage stage = start_of<Model, Pack>(problem);
    Pack progress = zero;
    Pack effort = zero;
    HazardCosts<Pack> hazards{zero, zero, zero};
    HarmMeter<Model, Pack> harm(problem);
    for (int step = 0; step < problem.steps; ++step) {
      advance(model, stage, pilot(model, stage));
      write(stage.input, plans, step, lane);
      write(stage.after, states, step, lane);
      progress += progress_cost(problem, stage);
      effort += effort_cost(problem, stage);
      const Exposure<Pack> exposure = exposure_of(problem, stage, !(zero < zero));
      harm.add(stage, exposure);
      if (!exposure.measured) continue;
      const HazardCosts<Pack> costs = hazard_costs(problem, stage, exposure);
      hazards.arousal += costs.arousal;
      hazards.people += costs.people;
      hazards.obstacles += costs.obstacles;
    }
    progress.store(&assessment.progress[lane]);
    effort.store(&assessment.effort[lane]);
    hazards.arousal.store(&assessment.arousal[lane]);
    hazards.people.store(&assessment.people[lane]);
    hazards.obstacles.store(&assessment.obstacles[lane]);
    harm.total().store(&assessment.harm[lane]);
  }

  template <int N>
  BERTH_HD static Vec<Pack, N> read(const Group<float>* table, int step, int lane) {
    return make_vec<N>([&](int i) { return Pack::load(&table[step * N + i][lane]); });
  }

  template <int N>
  BERTH_HD static void write(const Vec<Pack, N>& values, Group<float>* table, int step, int lane) {
    for (int i = 0; i < N; ++i) values[i].store(&table[step * N + i][lane]);
  }
};

}  // namespace berth::control
