#include <algorithm>
#include <bit>
#include <cmath>

#include "berth/control/c_options.h"
#include "c_error.h"
#include "c_hazards.h"

using namespace berth;
using namespace berth::control;

// NOLINTBEGIN(readability-identifier-naming): C names them
struct berth_map {
  std::vector<Polygon> polygons;
};

struct berth_controller {
  std::string device;
  berth_options::Update update;
  HazardCopies<Person> people;
  HazardCopies<Disc> discs;
  std::vector<berth_plan_point> plan;
  Vec2 last_position{};  // the last that was usable
};
// NOLINTEND(readability-identifier-naming)

namespace {

constexpr berth_status to_c(const Status& status) noexcept {
  berth_status flags = BERTH_OK;
  for (std::size_t i = 0; i < kStatusFlags.size(); ++i)
    flags |= status.*kStatusFlags[i].is_set ? 1U << i : 0;
  return flags;
}

static_assert(kStatusFlags.size() == 6 && to_c({.bad_input = true}) == BERTH_BAD_INPUT &&
              to_c({.backend_failed = true}) == BERTH_BACKEND_FAILED &&
              to_c({.no_safe_plan = true}) == BERTH_NO_SAFE_PLAN &&
              to_c({.deadline_missed = true}) == BERTH_DEADLINE_MISSED &&
              to_c({.over_capacity = true}) == BERTH_OVER_CAPACITY &&
              to_c({.stalled = true}) == BERTH_STALLED);

berth_options::Update unwrapped(std::unique_ptr<Controller> controller) {
  return [owned = std::shared_ptr(std::move(controller))](const Input& input, Output& output) {
    return owned->update(input, output);
  };
}

Polygon polygon_from_c(const berth_polygon& given, std::size_t index) {
  const std::string name = "polygons[" + std::to_string(index) + "]";
  constexpr Range kCountRange{2, Capacity::kMostEdges};
  if (const auto count = static_cast<double>(given.vertex_count); !kCountRange.holds(count))
    refuse_if_any(name + ".vertex_count = " + text_of(count) + ": " + kCountRange.rule());
  refuse_null(given.vertices, (name + ".vertices").c_str());
  std::vector<Vec2> vertices(given.vertex_count);
  for (std::size_t i = 0; i < vertices.size(); ++i)
    vertices[i] = vec_from_c<2>(given.vertices + 2 * i);
  Polygon polygon(std::move(vertices));
  if (!polygon.is_usable()) refuse_if_any(name + ": each coordinate " + kPositionRange.rule());
  return polygon;
}

Input read_input(const berth_input* given, berth_controller& controller, Status& status) noexcept {
  if (given == nullptr) {
    const Vec3 unknown = std::nan("") * Vec3{};
    return {.time = std::nan(""), .state = {unknown, unknown}, .goal = unknown};
  }
  Input input{.time = given->time,
              .state = {vec_from_c<3>(given->position), vec_from_c<3>(given->velocity)},
              .goal = vec_from_c<3>(given->goal)};
  Vec2& position = controller.last_position;
  if (kPositionRange.holds(input.state.position)) position = horizontal(input.state.position);
  input.people = controller.people.copy(given->people, given->person_count, position, status);
  input.discs = controller.discs.copy(given->discs, given->disc_count, position, status);
  if (given->threshold != 0) input.threshold = given->threshold;
  if (given->map != nullptr) input.polygons = given->map->polygons;
  if (given->bounds != nullptr)
    input.bounds = {vec_from_c<3>(given->bounds->min), vec_from_c<3>(given->bounds->max)};
  if (given->applied != nullptr) input.applied = vec_from_c<3>(given->applied);
  return input;
}

void write(const Vec3& vector, double* values) noexcept {
  for (int axis = 0; axis < 3; ++axis) values[axis] = vector[axis];
}

void write_output(const Output& result, std::span<berth_plan_point> plan,
                  berth_output& output) noexcept {
  for (std::size_t i = 0; i < plan.size(); ++i) {
    plan[i].time = result.plan[i].time;
    write(result.plan[i].state.position, plan[i].position);
    write(result.plan[i].state.velocity, plan[i].velocity);
    write(result.plan[i].command, plan[i].command);
  }
  write(result.command, output.command);
  write(result.diagnostics.wind, output.wind);
  output.speed_limit = result.diagnostics.speed_limit;
  output.acceleration_limit = result.diagnostics.acceleration_limit;
  output.plan = plan.data();
  output.plan_length = plan.size();
}

}  // namespace

const char* berth_version() { return BERTH_VERSION; }

const char* berth_status_name(berth_status status) {
  if (status == BERTH_OK) return "ok";
  const auto gravest = static_cast<std::size_t>(std::countr_zero(status));
  return gravest < kStatusFlags.size() ? kStatusFlags[gravest].name.data() : "unknown";
}

berth_map* berth_map_create(const berth_polygon* polygons, size_t count) {
  return catching([&] {
    if (count > 0) refuse_null(polygons, "polygons");
    auto map = std::make_unique<berth_map>();
    for (std::size_t i = 0; i < count; ++i) map->polygons.push_back(polygon_from_c(polygons[i], i));
    return map.release();
  });
}

void berth_map_destroy(berth_map* map) { delete map; }

berth_controller* berth_create(const berth_options* options) {
  return catching([&] {
    // Options are null when they could not be made, and the error then already says why.
    if (options == nullptr)
      throw std::invalid_argument(*berth_error() != '\0' ? berth_error() : "options is null");
    refuse_if_any(options->error);
    std::string error;
    auto controller = Controller::create(options->controller, error);
    if (!controller) throw std::invalid_argument(error);
    return new berth_controller{
        .device = controller->device(),
        .update = (options->wrap != nullptr ? options->wrap : unwrapped)(std::move(controller)),
        .people = HazardCopies<Person>(options->controller.capacity.people),
        .discs = HazardCopies<Disc>(options->controller.capacity.edges),
        .plan = std::vector<berth_plan_point>(options->controller.horizon + 1)};
  });
}

void berth_destroy(berth_controller* controller) { delete controller; }

berth_status berth_update(berth_controller* controller, const berth_input* input,
                          berth_output* output) {
  if (output != nullptr) *output = {};
  if (controller == nullptr || output == nullptr) return BERTH_BAD_INPUT;
  Status reading;
  Output result;
  const Status status = controller->update(read_input(input, *controller, reading), result);
  write_output(result, controller->plan, *output);
  return to_c(status) | to_c(reading);
}

const char* berth_device(const berth_controller* controller) {
  return controller != nullptr ? controller->device.c_str() : "";
}
