// A program of its own, since it replaces the C library's allocator to count calls on any thread.
#include <atomic>
#include <cerrno>
#include <thread>

#include "back_ends.h"
#include "berth/pilot/pilot.h"
#include "hall.h"
#include "point_mass.h"
#include "scene.h"

namespace {
std::atomic<long> allocations{0};
thread_local long allocations_here = 0;

void note() {
  ++allocations;
  ++allocations_here;
}
}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-*): these are glibc's names
extern "C" {
void* __libc_malloc(std::size_t);
void* __libc_calloc(std::size_t, std::size_t);
void* __libc_realloc(void*, std::size_t);
void* __libc_memalign(std::size_t, std::size_t);

void* malloc(std::size_t size) noexcept { return note(), __libc_malloc(size); }
void* calloc(std::size_t count, std::size_t size) noexcept {
  return note(), __libc_calloc(count, size);
}
void* realloc(void* old, std::size_t size) noexcept { return note(), __libc_realloc(old, size); }
void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept {
  return note(), __libc_memalign(alignment, size);
}
int posix_memalign(void** memory, std::size_t alignment, std::size_t size) noexcept {
  *memory = aligned_alloc(alignment, size);
  return *memory == nullptr ? ENOMEM : 0;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-*)

namespace berth::testing {
namespace {

using Allocation = OnEachBackEnd;

TEST_P(Allocation, UpdateMakesNone) {
  for (int seed = 0; seed < 16; ++seed) {
    Scene scene = random_scene(seed, 700);
    scene.options.threads = 1 + seed % 3;
    scene.options.deadline = seed % 5 == 0 ? 1 : 0;
    scene.options.capacity = seed < 8 ? control::Capacity{} : control::Capacity{2, 5};
    if (seed % 3 == 1) scene.options.dynamics = LaggingVehicle{.delay_steps = 3}.model(3, 0.04);
    const std::vector<Person> crowd(
        200, Person{horizontal(scene.situation.state.position) + Vec2{2, 1}});
    const long before_making = allocations;
    const auto controller = make_controller(scene.options);
    ASSERT_GT(allocations, before_making) << "the counter is not counting";

    control::Input input = scene.input();
    control::Output output;
    for (int update = 0; update < 10; ++update) {
      input.time += 0.1;
      input.threshold *= 0.9;
      input.people = update % 3 == 2 ? std::span(crowd) : scene.people;
      input.state.velocity[0] = update == 7 ? std::nan("") : 0.1;
      static_assert(noexcept(controller->update(input, output)));
      const long before = allocations;
      const long before_here = allocations_here;
      controller->update(input, output);
      const long made = allocations - before;
      const long made_here = allocations_here - before_here;
      EXPECT_EQ(made, 0) << "seed " << seed << ", update " << update << "; " << made_here
                         << " on this thread";
    }
  }
}

TEST_P(Allocation, NorDoWarmStartsOnTheControlLoopsThread) {
  pilot::Pilot pilot(make_controller({}), {});
  const std::array walls{Polygon({{2, -6}, {2, 6}}), Polygon({{4, -1}, {5, 0}, {4, 1}})};
  const std::array discs{Disc{{0, 4}, 1}};
  const std::array people{Person{.position = {-3, -3}}};
  control::Input input{.state = {{0, 0, 2}}, .people = people, .discs = discs, .polygons = walls};
  control::Output output;
  const long before = allocations_here;
  const long before_anywhere = allocations;
  for (const double side : {3, -3, 3}) {
    input.goal = {8, side, 2};
    do {
      pilot.update(input, output);
      std::this_thread::yield();
    } while (pilot.route().empty());
  }
  EXPECT_EQ(allocations_here - before, 0);
  EXPECT_GT(allocations, before_anywhere) << "the planner's own are not being counted";
}

/// Flies a weak vehicle past a walker in a hall, in gusts, and expects `update` to allocate
/// nothing.
template <class Update, class Between>
void expect_none_in_a_hall(const Update& update, const Between& between_updates) {
  const auto walls = hall(2.2);
  Person walker{.position = {14, 0.5}, .velocity = {-0.8, 0}};
  control::Input input{.state = {{0, 0, 2}},
                       .goal = {20, 0, 2},
                       .threshold = 3,
                       .people = {&walker, 1},
                       .polygons = walls};
  control::Output output;
  Random random(1);
  Vec3 gust{};
  bool has_passed = false;
  for (int step = 0; step < 200; ++step, input.time += 0.1) {
    const long before = allocations;
    update(input, output);
    ASSERT_EQ(allocations - before, 0) << step;
    between_updates();
    has_passed |= output.diagnostics.guidance == control::Guidance::passing;
    gust = 0.9 * gust + random.within<3>(0.1);
    input.state = PointMass::moved(input.state, 0.6 * output.command + gust, 0.1);
    walker.position = walker.position + 0.1 * walker.velocity;
  }
  EXPECT_TRUE(has_passed);
  EXPECT_LT(output.diagnostics.acceleration_limit, 3) << "it has learnt no response";
}

const control::Options kInAHall{.axes = 3, .vehicle = {0.25, 2, 3}, .samples = 200};

TEST_P(Allocation, NorDoesPassingSomeoneInGusts) {
  const auto controller = make_controller(kInAHall);
  expect_none_in_a_hall([&](auto& input, auto& output) { controller->update(input, output); },
                        [] {});
}

TEST_P(Allocation, NorDoesThePilotThere) {
  pilot::Pilot pilot(make_controller(kInAHall), {.planning = pilot::Planning::on_request});
  expect_none_in_a_hall([&](auto& input, auto& output) { pilot.update(input, output); },
                        [&] { pilot.plan(); });
}

BERTH_RUN_ON(Allocation, "cpu", "cuda");

}  // namespace
}  // namespace berth::testing
