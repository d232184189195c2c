#include "berth/control/c_options.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "c_error.h"

namespace berth::control {
namespace {

constexpr Range kSeedRange{0, 9e15};  // whole numbers that a `double` holds exactly

[[noreturn]] void refuse(std::string_view field, std::string_view value, std::string_view rule) {
  throw std::invalid_argument(
      std::string(field).append(" = ").append(value).append(": ").append(rule));
}

double checked(std::string_view name, double value, const Range& range) {
  if (!range.holds(value)) refuse(name, text_of(value), range.rule());
  return value;
}

template <class Whole>
Whole whole(std::string_view name, double value, const Range& range) {
  if (checked(name, value, range) != std::floor(value))
    refuse(name, text_of(value), "must be a whole number");
  return static_cast<Whole>(value);
}

void set_setting(Options& options, std::string_view name, double value) {
  const std::vector<Setting> settings = settings_of(options);
  const auto setting = std::find_if(settings.begin(), settings.end(),
                                    [&](const Setting& any) { return any.name == name; });
  if (setting == settings.end()) refuse(name, text_of(value), "there is no such setting");
  setting->set(setting->is_whole() ? whole<int>(name, value, setting->range)
                                   : checked(name, value, setting->range));
}

void set_number(Options& options, std::string_view name, double value) {
  if (name == "axes") {
    options.axes = whole<int>(name, value, {2, 3});
  } else if (name == "seed") {
    options.seed = whole<std::uint64_t>(name, value, kSeedRange);
  } else if (name == "sampling.noise") {
    options.sampling.noise = checked(name, value, kNoiseRange) * Vec3{1, 1, 1};
  } else {
    set_setting(options, name, value);
  }
}

Options preset_named(std::string_view name) {
  if (name == "dissertation") return Options::dissertation();
  if (name != "default") refuse("preset", name, "must be default or dissertation");
  return {};
}

Backend backend_named(std::string_view name) {
  if (name == "cpu") return Backend::cpu;
  if (name == "cuda") return Backend::cuda;
  if (name != "auto") refuse("backend", name, "must be auto, cpu or cuda");
  return Backend::automatic;
}

arousal::Model from_c(const berth_arousal_model& given) {
  refuse_null(given.terms, "terms");
  // With no terms nobody would ever be alarmed, which is more likely a count left out.
  checked("term_count", static_cast<double>(given.term_count), {1, arousal::kTerms});
  arousal::Model model;
  std::array<bool, arousal::kTerms> seen{};
  for (const berth_term& term : std::span(given.terms, given.term_count)) {
    refuse_null(term.name, "a term's name");
    const std::optional<int> index = arousal::find_term(term.name);
    if (!index)
      refuse("term", term.name,
             "must be const, or a product of up to three of d ddot x y z vx vy vz");
    if (std::exchange(seen[*index], true)) refuse("term", term.name, "must be given only once");
    model.weights[*index] = checked(term.name, term.weight, arousal::kWeightRange);
  }
  if (given.range != 0) model.range = checked("range", given.range, arousal::kEnvelopeRange);
  if (const berth_coverage* covered = given.coverage) {
    model.coverage = {{covered->distance[0], covered->distance[1]},
                      {covered->height[0], covered->height[1]},
                      {covered->climb[0], covered->climb[1]},
                      covered->speed};
    refuse_if_any(find_fault(model.coverage));
  }
  return model;
}

dynamics::LinearModel from_c(const berth_linear_model& given) {
  // The sizes first, since they say how much may be read.
  const auto inputs = whole<std::size_t>("inputs", given.inputs, {2, 3});
  const auto states =
      whole<std::size_t>("states", given.states, {2.0 * given.inputs, dynamics::kMostStates});
  refuse_null(given.a, "a");
  refuse_null(given.b, "b");
  dynamics::LinearModel model{.command = given.takes_velocity ? dynamics::Command::velocity
                                                              : dynamics::Command::acceleration,
                              .step = given.step,
                              .states = given.states,
                              .inputs = given.inputs,
                              .a = std::vector(given.a, given.a + states * states),
                              .b = std::vector(given.b, given.b + states * inputs),
                              .offset = std::vector(states, 0.0),
                              .input_delay = given.input_delay};
  if (given.offset != nullptr) model.offset.assign(given.offset, given.offset + states);
  if (given.input_rate_limit != 0) model.input_rate_limit = given.input_rate_limit;
  refuse_if_any(find_fault(model));
  return model;
}

/// If `apply` throws, the options keep the reason, so that `berth_create` refuses them.
template <class Apply>
bool change(berth_options* options, Apply apply) noexcept {
  if (options == nullptr) return false;  // `berth_error` still says why there are none
  if (catching([&] { return apply(), true; })) return true;
  if (options->error.empty()) {
    options->error = "out of memory";  // short enough to need none
    catching([&] { return options->error = berth_error(), true; });
  }
  return false;
}

}  // namespace

bool read_c_options(berth_options* options, const char* path,
                    void (*read)(Options& options, const char* path)) noexcept {
  return change(options, [&] {
    refuse_null(path, "path");
    read(options->controller, path);
  });
}

}  // namespace berth::control

using namespace berth::control;

berth_options* berth_options_create(const char* preset) {
  return catching([&] {
    return new berth_options{preset_named(preset != nullptr ? preset : "default"), nullptr, {}};
  });
}

void berth_options_destroy(berth_options* options) { delete options; }

bool berth_options_set(berth_options* options, const char* name, double value) {
  return change(options, [&] {
    refuse_null(name, "name");
    set_number(options->controller, name, value);
  });
}

bool berth_options_set_backend(berth_options* options, const char* backend) {
  return change(options, [&] {
    refuse_null(backend, "backend");
    options->controller.backend = backend_named(backend);
  });
}

bool berth_options_set_arousal(berth_options* options, const berth_arousal_model* model) {
  return change(options, [&] {
    refuse_null(model, "model");
    options->controller.safety.model = from_c(*model);
  });
}

bool berth_options_set_dynamics(berth_options* options, const berth_linear_model* model) {
  return change(options, [&] {
    refuse_null(model, "model");
    options->controller.dynamics = from_c(*model);
  });
}
