#include "berth/identify/identify.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <stdexcept>

#include "body_frame.h"
#include "checks.h"
#include "score.h"
#include "search.h"

namespace berth::identify {
namespace {

using dynamics::Command;

constexpr Range kTimeRange{-1e11, 1e11};  // s
constexpr Range kUsualGain{0.5, 2};
constexpr double kMostUsualDelay = 0.7;  // s
constexpr double kMostUsualDrag = 1.5;   // 1/s
constexpr double kMostUsualOffset = 3;   // m/s² or m/s

bool is_sound(const Signal& signal) {
  const std::vector<double>& time = signal.time;
  return time.size() == signal.value.size() &&
         std::all_of(time.begin(), time.end(), [](double t) { return kTimeRange.holds(t); }) &&
         std::adjacent_find(time.begin(), time.end(), std::greater_equal()) == time.end();
}

std::string find_fault(const Log& log, std::size_t axes) {
  bool sound = is_sound(log.yaw);
  for (const auto* signals : {&log.position, &log.velocity, &log.input}) {
    if (signals->size() != axes || axes < 2 || axes > 3)
      return "position, velocity and input must have 2 columns each, or 3 each";
    sound = sound && std::all_of(signals->begin(), signals->end(), is_sound);
  }
  if (sound) return {};
  return "a signal must have a time for each value; its times must ascend, and each " +
         kTimeRange.rule("number of seconds");
}

Durations durations_of(const Samples& samples, const Windows& windows) {
  return {.logged = samples.logged,
          .unknown = std::max(0.0, samples.logged - samples.size() * samples.step),
          .at_rest = windows.at_rest,
          .fitted = seconds_of(windows.fitted.size(), windows, samples),
          .held_out = seconds_of(windows.held_out.size(), windows, samples)};
}

/// Whether there is a complaint. It becomes the summary's verdict.
bool fails(Outcome outcome, const std::string& complaint, Summary& summary) {
  if (complaint.empty()) return false;
  summary.outcome = outcome;
  summary.verdict = outcome == Outcome::inconsistent_log
                        ? "The log is inconsistent: " + complaint
                        : "Too little excitation: " + complaint +
                              " Fly half a minute or more of steps and sweeps on every axis.";
  summary.notes.emplace_back("Nothing was identified: the model written is the double integrator.");
  return true;
}

void compare(const Response& tested, const Samples& samples, const Windows& windows,
             Summary& summary) {
  const Forecast by_model = predict_held_out(discretise(tested, samples.step), samples, windows);
  const Forecast by_plain = predict_held_out(summary.model, samples, windows);
  summary.score = by_model.score;
  summary.double_integrator_score = by_plain.score;
  int stretch = 0;
  for (std::size_t i = 0; i < windows.held_out.size(); ++i) {
    if (i > 0 && windows.held_out[i] - windows.held_out[i - 1] > windows.horizon) ++stretch;
    const int end = windows.held_out[i] + windows.horizon;
    summary.predictions.push_back({stretch, samples.time[end], samples.command[end],
                                   samples.velocity[end], by_model.velocities[i],
                                   by_plain.velocities[i]});
  }
}

void note_oddities(const Score& score, const Score& plain, Summary& summary) {
  if (summary.response.delay > kMostUsualDelay) {
    summary.notes.push_back("A delay of " + brief(summary.response.delay) +
                            " s is unusual. Check that commands and measurements share a clock.");
  }
  for (int axis = 0; axis < summary.response.axes; ++axis) {
    const AxisResponse& response = summary.response.along[axis];
    const std::string along = std::string("Along ") + "xyz"[axis];
    if (score.velocity_by_axis[axis] > plain.velocity_by_axis[axis]) {
      summary.notes.push_back(along + " alone the model is worse than the double integrator: " +
                              brief(score.velocity_by_axis[axis]) + " against " +
                              brief(plain.velocity_by_axis[axis]) + " m/s.");
    }
    if (!kUsualGain.holds(response.gain) || response.drag > kMostUsualDrag) {
      summary.notes.push_back(along + ", a gain of " + brief(response.gain) + " with a drag of " +
                              brief(response.drag) +
                              "/s is unusual. Check the kind of command and its unit.");
    }
    if (std::abs(response.offset) > kMostUsualOffset) {
      summary.notes.push_back(along + ", an offset of " + brief(response.offset) +
                              " is unusual. Check that the commands leave out gravity.");
    }
  }
}

void conclude(const Choice& choice, const Samples& samples, const Windows& windows,
              Summary& summary) {
  summary.candidates = choice.candidates;
  compare(choice.tested, samples, windows, summary);
  const Score& score = summary.score.value();
  const Score& plain = summary.double_integrator_score.value();
  if (fails(Outcome::too_little_excitation, check_influence(samples, windows, score.velocity),
            summary) ||
      fails(Outcome::too_little_excitation,
            check_each_axis(samples, windows, choice.tested, score.velocity_by_axis), summary) ||
      fails(Outcome::inconsistent_log, check_direction(samples, windows, choice.tested), summary)) {
    for (Candidate& candidate : summary.candidates) candidate.chosen = false;
    return;
  }
  if (!choice.beats_double_integrator || score.velocity >= plain.velocity) {
    summary.outcome = Outcome::double_integrator;
    summary.verdict =
        "No model was clearly better than the double integrator on held-out data, so that is the "
        "model written.";
    return;
  }
  summary.outcome = Outcome::identified;
  summary.verdict = "Identified: on held-out data the velocity " + brief(summary.horizon) +
                    " s ahead is out by " + brief(score.velocity) + " m/s, against " +
                    brief(plain.velocity) + " m/s for the double integrator.";
  summary.response = choice.refitted;
  summary.model = discretise(choice.refitted, samples.step);
  note_oddities(score, plain, summary);
}

}  // namespace

std::string_view name_of(Outcome outcome) {
  constexpr std::array kNames{"identified", "double_integrator", "too_little_excitation",
                              "inconsistent_log"};
  return kNames.at(static_cast<std::size_t>(outcome));
}

std::string find_fault(std::span<const Log> logs, const Options& options) {
  if (logs.empty()) return "there must be at least one log";
  const std::size_t axes = logs[0].velocity.size();
  if (options.input == Input::tilt && axes != 2)
    return "a tilt moves two axes: position, velocity and input must have 2 columns each";
  if (options.step && !kStepRange.holds(*options.step))
    return "step = " + text_of(*options.step) + ": " + kStepRange.rule();
  for (const Log& log : logs) {
    if (std::string fault = find_fault(log, axes); !fault.empty()) return fault;
  }
  const double step = step_for(logs[0], options);
  double steps = 0;
  for (const Log& log : logs) steps += count_steps(log, step);
  if (steps <= kMostSteps) return {};
  return "the logs hold " + brief(steps) + " steps of " + text_of(step) + " s: the limit is " +
         text_of(kMostSteps) + "; use a longer step";
}

Summary identify(std::span<const Log> logs, const Options& options) {
  if (const std::string fault = find_fault(logs, options); !fault.empty())
    throw std::invalid_argument(fault);
  Samples samples = resample(logs, options);
  const Windows windows = choose_windows(samples);

  Summary summary;
  summary.response.axes = samples.axes;
  if (options.input == Input::velocity) summary.response.command = Command::velocity;
  summary.model = discretise(summary.response, samples.step);
  summary.durations = durations_of(samples, windows);
  summary.horizon = windows.horizon * samples.step;

  // These checks come before the change of frame, so that they name the log's own axes.
  if (fails(Outcome::too_little_excitation, check_length(samples, windows), summary) ||
      fails(Outcome::inconsistent_log, check_consistency(samples, windows), summary)) {
    return summary;
  }
  const auto has_yaw = [](const Log& log) { return !log.yaw.time.empty(); };
  if (options.input == Input::tilt || std::any_of(logs.begin(), logs.end(), has_yaw))
    summary.notes.push_back(turn_out_of_body_frame(options.input, windows, samples));
  if (fails(Outcome::too_little_excitation, check_commands(samples, windows), summary))
    return summary;
  if (options.frame == Frame::ned) {
    turn_z_up(samples);
    summary.notes.emplace_back(
        "The log is north, east, down; the model's x is east, y north and z up.");
  }
  conclude(search(samples, windows, summary.response), samples, windows, summary);
  return summary;
}

}  // namespace berth::identify
