// The CPU back end's loops: SIMD across samples. Compiled once for each instruction set.
//
// Every entry point is flattened, and nothing here uses a standard container. An inline function
// left out of line could otherwise reach the whole program in its AVX-512 form.
#pragma once

#include "berth/control/kernel/hazard_costs.h"
#include "berth/control/kernel/model.h"
#include "berth/control/kernel/motion_costs.h"
#include "berth/control/kernel/seeds.h"
#include "berth/math/simd_pair.h"

namespace berth::control {

template <class Model, class Pack = simd::Pack>
class CpuLoops {
 public:
  static constexpr CpuKernels table(const char* instruction_set) {
    return {instruction_set, score_motion, add_hazards, add_weighted_noise, expand_samples,
            fly_seeds,       fly_plans,    assess_plan, blend_plans};
  }

 private:
  using Words = WordOf<Pack>;
  using Pair = simd::Pair<Pack>;
  using PackStage = Stage<Model, Pack>;
  static constexpr int kWidth = Pack::kWidth;
  static constexpr int kAxes = Model::kAxes;

  class StoredKnots {
   public:
    using Source = const MotionRun*;

    BERTH_HD StoredKnots(const Problem& /*problem*/, Source table) : table_(table) {}

    [[nodiscard]] BERTH_HD Vec<Pair, kAxes> knot(int index) const {
      return read<kAxes, Pair>(table_, index);
    }

   private:
    Source table_;
  };

  // The knots are drawn in a loop of their own, where the registers need hold nothing else.
  [[gnu::flatten]] static void score_motion(const Problem& problem, std::uint32_t first, int count,
                                            MotionRun* knots, float* costs) {
    const auto ramp =
        make_vec<2 * kWidth>([](int lane) { return static_cast<std::uint32_t>(lane); });
    const int knots_read = knot_count(problem.steps, problem.knot_steps);
    for (int done = 0; done < count; done += 2 * kWidth) {
      const KnotsOf<Model, Pair> samples(
          problem, WordOf<Pair>::load(&ramp[0]) + (first + static_cast<std::uint32_t>(done)));
      for (int index = 0; index < knots_read; ++index) write(samples.knot(index), knots, index);
      MotionRun* const inputs = knots + knots_read * kAxes;
      const Pair importance = sample_inputs(problem, knots, inputs);
      (importance + fly_inputs(problem, inputs)).store(costs + done);
    }
  }

  // So are the inputs, which need not wait for the step before. It gives their importance cost.
  BERTH_HD static Pair sample_inputs(const Problem& problem, const MotionRun* knots,
                                     MotionRun* inputs) {
    const auto& model = model_of<Model>(problem);
    const int steps = problem.steps;
    const bool has_importance = problem.has_fixed_temperature();
    PerturbationWalk<Pair, kAxes, StoredKnots> walk(problem, knots);
    Pair cost = 0.0F;
    for (int step = 0; step < steps; ++step) {
      const auto noise = walk.next(problem);
      write(sampled_input(problem, model, step, noise), inputs, step);
      if (has_importance) cost += importance_cost<Model>(problem, step, noise);
    }
    return cost;
  }

  BERTH_HD static Pair fly_inputs(const Problem& problem, const MotionRun* inputs) {
    const auto& model = model_of<Model>(problem);
    auto stage = start_of<Model, Pair>(problem);
    Pair cost = 0.0F;
    for (int step = 0; step < problem.steps; ++step) {
      advance(model, stage, read<kAxes, Pair>(inputs, step));
      cost += effort_cost(problem, stage);
      if (counts_progress(problem, step)) cost += progress_cost(problem, stage);
    }
    return cost + terminal_cost(problem, stage);
  }

  [[gnu::flatten]] static void add_hazards(const Problem& problem,
                                           const Group<std::uint32_t>& samples,
                                           const Group<float>& bounds, Group<float>& costs) {
    const auto& model = model_of<Model>(problem);
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      const Pack bound = Pack::load(&bounds[lane]);
      Pack cost = Pack::load(&costs[lane]);
      Rollout<Model, Pack> rollout(problem, Words::load(&samples[lane]));
      while (!rollout.has_ended(problem) && any_of(cost < bound)) {
        cost += hazard_cost(problem, rollout.next(problem, model), cost < bound);
      }
      cost.store(&costs[lane]);
    }
  }

  [[gnu::flatten]] static void add_weighted_noise(const Problem& problem,
                                                  const Group<std::uint32_t>& samples,
                                                  const Group<float>& weights, Group<float>* sums) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      const Pack weight = Pack::load(&weights[lane]);
      roll_out<Model, Pack>(problem, Words::load(&samples[lane]), [&](const PackStage& stage) {
        write(read<kAxes>(sums, stage.step, lane) + weight * stage.noise, sums, stage.step, lane);
      });
    }
  }

  [[gnu::flatten]] static void expand_samples(const Problem& problem,
                                              const Group<std::uint32_t>& samples,
                                              Group<float>* plans) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      roll_out<Model, Pack>(problem, Words::load(&samples[lane]), [&](const PackStage& stage) {
        write(stage.input, plans, stage.step, lane);
      });
    }
  }

  [[gnu::flatten]] static void fly_seeds(const Problem& problem, bool evades, Group<float>* plans,
                                         Group<float>* states, MotionCosts& costs) {
    for (int lane = 0; lane < kGroup; lane += kWidth) {
      const SeedPilot<Model, Pack> pilot(problem, lane, evades);
      fly(problem, lane, plans, states, costs, [&](const Model& model, const PackStage& stage) {
        return model.limits().within_thrust(pilot.next(stage));
      });
    }
  }

  [[gnu::flatten]] static void fly_plans(const Problem& problem, int count, Group<float>* plans,
                                         Group<float>* states, MotionCosts& costs) {
    for (int lane = 0; lane < count; lane += kWidth) {
      fly(problem, lane, plans, states, costs, [&](const Model& model, const PackStage& stage) {
        return model.limits().roughly_within_thrust(read<kAxes>(plans, stage.step + 1, lane));
      });
    }
  }

  // With one plan to look at, the lanes take its steps.
  [[gnu::flatten]] static HazardCosts<float> assess_plan(const Problem& problem,
                                                         const Group<float>* states, int lane,
                                                         float bound, Gaps* gaps) {
    HazardCosts<float> total{0, 0, 0};
    for (int first = -1;
         first < problem.steps && total.arousal + total.people + total.obstacles < bound;
         first += kWidth) {
      const auto moves = moves_from(problem, states, lane, first);
      const Exposure<Pack> exposure = exposure_of(problem, moves, !(moves.seconds < Pack(0.0F)));
      Vec<float, kWidth> person{};
      Vec<float, kWidth> overflight{};
      Vec<float, kWidth> obstacle{};
      Vec<float, kWidth> arousal{};
      exposure.arousal.store(&arousal[0]);
      exposure.overflight_gap.store(&overflight[0]);
      exposure.person_gap.store(&person[0]);
      exposure.obstacle_gap.store(&obstacle[0]);
      for (int i = 0; first + i <= moves.step && i < kWidth; ++i)
        gaps[first + i + 1] = {person[i], overflight[i], obstacle[i], arousal[i]};
      if (!exposure.measured) continue;
      const HazardCosts<Pack> costs = hazard_costs(problem, moves, exposure);
      total = {total.arousal + sum_of(costs.arousal), total.people + sum_of(costs.people),
               total.obstacles + sum_of(costs.obstacles)};
    }
    return total;
  }

  [[gnu::flatten]] static void blend_plans(const Problem& problem, const Group<float>* plans,
                                           const Group<float>* weights, int groups, float* plan) {
    const int length = problem.steps * kAxes;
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
                           Group<float>* states, MotionCosts& costs, const Pilot& pilot) {
    const auto& model = model_of<Model>(problem);
    PackStage stage = start_of<Model, Pack>(problem);
    Pack progress = 0.0F;
    Pack effort = 0.0F;
    for (int step = 0; step < problem.steps; ++step) {
      advance(model, stage, pilot(model, stage));
      write(stage.input, plans, step, lane);
      write(stage.after, states, step, lane);
      if (counts_progress(problem, step)) progress += progress_cost(problem, stage);
      effort += effort_cost(problem, stage);
    }
    (progress + terminal_cost(problem, stage)).store(&costs.progress[lane]);
    effort.store(&costs.effort[lane]);
  }

  /// Step -1 stands at the start. It costs nothing, nor do lanes past the end, which stand there.
  BERTH_HD static Move<Pack, kAxes, Pack> moves_from(const Problem& problem,
                                                     const Group<float>* states, int lane,
                                                     int first) {
    const int last = problem.steps - 1;
    Vec<Vec<float, kWidth + 1>, 2 * kAxes> path;  // from the step before `first`
    Vec<float, kWidth + 1> seconds;
    Vec<float, kWidth + 1> discounts;
    for (int i = 0; i <= kWidth; ++i) {
      const int wanted = first - 1 + i;
      const int step = wanted < last ? wanted : last;
      for (int part = 0; part < 2 * kAxes; ++part) {
        path[part][i] = step < 0 ? problem.start[part] : states[step * Model::kStates + part][lane];
      }
      seconds[i] = static_cast<float>(step + 1) * problem.step_seconds;
      discounts[i] = step >= 0 && wanted <= last ? problem.at(problem.schedule)[step].discount : 0;
    }
    return {first + kWidth - 1 < last ? first + kWidth - 1 : last,
            Pack::load(&seconds[1]),
            Pack::load(&discounts[1]),
            make_vec<2>([&](int axis) { return Pack::load(&path[axis][0]); }),
            make_vec<kAxes>([&](int axis) { return Pack::load(&path[axis][1]); }),
            make_vec<kAxes>([&](int axis) { return Pack::load(&path[kAxes + axis][1]); })};
  }

  template <int N, class T = Pack, class Row>
  BERTH_HD static Vec<T, N> read(const Row* table, int step, int lane = 0) {
    return make_vec<N>([&](int i) { return T::load(&table[step * N + i][lane]); });
  }

  template <class T, int N, class Row>
  BERTH_HD static void write(const Vec<T, N>& values, Row* table, int step, int lane = 0) {
    for (int i = 0; i < N; ++i) values[i].store(&table[step * N + i][lane]);
  }
};

}  // namespace berth::control
