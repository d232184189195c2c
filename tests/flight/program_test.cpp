// `berth fly` itself, in real time, against the mock on loopback and on a pseudo-terminal. The
// time-outs are long and every wait is for an event, so a busy machine only makes it slower.
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/wait.h>

#include <array>
#include <chrono>
#include <csignal>
#include <optional>

#include "berth/io/text.h"
#include "descriptor.h"
#include "mock_autopilot.h"
#include "temporary_folder.h"

namespace berth::testing {
namespace {

using flight::Descriptor;
using ::testing::HasSubstr;
using Words = std::vector<std::string>;

constexpr double kPatience = 120;  // s

struct Socket {
  /// On a free port of loopback.
  explicit Socket(int type) : descriptor(socket(AF_INET, type | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)) {
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    EXPECT_EQ(bind(descriptor.get(), any_address(), size), 0);
    getsockname(descriptor.get(), any_address(), &size);
  }

  sockaddr* any_address() { return reinterpret_cast<sockaddr*>(&address); }
  [[nodiscard]] std::string port() const { return std::to_string(ntohs(address.sin_port)); }
  /// Frees the port for the program to listen on.
  void vacate() { descriptor = Descriptor(); }
  /// A socket that sends here.
  Descriptor sender() {
    Socket from(SOCK_DGRAM);
    EXPECT_EQ(connect(from.descriptor.get(), any_address(), sizeof address), 0);
    return std::move(from.descriptor);
  }

  Descriptor descriptor;
  sockaddr_in address{};
};

// A write fails once the program has gone, which some tests intend.
void write_to(const Descriptor& descriptor, const std::string& bytes) {
  if (bytes.empty()) return;
  [[maybe_unused]] const ssize_t written = write(descriptor.get(), bytes.data(), bytes.size());
}

class Program : public ::testing::Test {
 protected:
  void SetUp() override { std::signal(SIGPIPE, SIG_IGN); }

  void TearDown() override {
    if (!has_exited()) {
      kill(child, SIGKILL);
      waitpid(child, nullptr, 0);
    }
    EXPECT_THAT(mock->complaints, ::testing::IsEmpty());
  }

  void start(const std::string& link, Words more = {}, const std::string& deadline = "60") {
    const auto scenario = folder.write("flight.yaml", R"(
start: {position: [0, 0]}
goal: {position: [500, 0]}
controller: {samples: 200, backend: cpu}
simulation: {duration: 200})");
    more.insert(more.begin(), {BERTH_PROGRAM, "fly", scenario, "--link", link, "--out", out(),
                               "--state-timeout", "60", "--deadline", deadline});
    std::vector<char*> arguments;
    for (std::string& word : more) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions{};
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, 1, folder.write("log", "").c_str(), O_WRONLY, 0);
    posix_spawn_file_actions_adddup2(&actions, 1, 2);
    status.reset();
    EXPECT_EQ(posix_spawn(&child, BERTH_PROGRAM, &actions, nullptr, arguments.data(), environ), 0);
    posix_spawn_file_actions_destroy(&actions);
    mock->hover_at({0, 0, 2});
    mock->setpoint_timeout = kPatience;
  }

  /// The mock flies, and talks through `line`, until `is_done`.
  template <class Condition>
  void serve_until(const Condition& is_done) {
    for (const double limit = seconds() + kPatience; !is_done();) {
      if (seconds() > limit) throw std::runtime_error("nothing happened after: " + log());
      poll(nullptr, 0, 10);
      if (line.get() < 0) continue;
      std::array<char, 4096> bytes{};
      for (ssize_t size = 0; (size = read(line.get(), bytes.data(), bytes.size())) > 0;) {
        mock->receive({bytes.data(), static_cast<std::size_t>(size)});
      }
      write_to(line, mock->run_until(seconds()));
      write_to(feed, R"({"people": [{"id": "<b>Live</b>", "position": [0, 30]}]})");
    }
  }

  void await_open_ports() {
    serve_until([&] { return log().find("Waiting") != std::string::npos; });
  }

  void start_on_udp(const Words& more = {}) {
    Socket place(SOCK_DGRAM);
    place.vacate();
    start("udp:" + place.port(), more);
    await_open_ports();
    line = place.sender();
  }

  void start_on_tcp() {
    Socket server(SOCK_STREAM);
    listen(server.descriptor.get(), 1);
    start("tcp:127.0.0.1:" + server.port());
    await_open_ports();
    line = Descriptor(accept4(server.descriptor.get(), nullptr, nullptr, SOCK_NONBLOCK));
  }

  void await_motion() {
    serve_until([&] { return !mock->setpoints.empty() && mock->setpoints.back().velocity[0] > 0; });
  }

  void await_stop() {
    serve_until([&] { return mock->setpoints.back().velocity == Vec3{}; });
  }

  void expect_exit(int expected) {
    serve_until([&] { return has_exited(); });
    EXPECT_EQ(*status, W_EXITCODE(expected, 0)) << log();
  }

  bool has_exited() {
    if (int found = 0; !status && waitpid(child, &found, WNOHANG) == child) status = found;
    return status.has_value();
  }

  [[nodiscard]] double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  }
  [[nodiscard]] std::filesystem::path out() const { return folder.path() / "out"; }
  [[nodiscard]] std::string log() const { return io::read_text(folder.path() / "log", 1); }
  [[nodiscard]] std::string result(const char* name) const {
    return io::read_text(out() / name, 16);
  }

  TemporaryFolder folder;
  std::optional<MockAutopilot> mock{Make::arducopter};
  Descriptor line;
  Descriptor feed;
  pid_t child = 0;
  std::optional<int> status = 0;
  std::chrono::steady_clock::time_point began = std::chrono::steady_clock::now();
};

TEST_F(Program, ArrivesOverUdpAmongLivePeople) {
  Socket people(SOCK_DGRAM);
  feed = people.sender();
  people.vacate();
  start_on_udp({"--people", people.port(), "--people-timeout", "60", "--set",
                "goal={position: [0.6, 0], tolerance: 0.45, speed_tolerance: 2}"});
  expect_exit(0);
  EXPECT_GT(mock->state.position[0], 0.1);
  EXPECT_THAT(result("summary.json"), HasSubstr(R"("outcome": "arrived")"));
  EXPECT_THAT(result("trajectory.csv"), ::testing::StartsWith("t,x,y,z,vx,vy,vz,"));
  EXPECT_THAT(result("report.html"), HasSubstr("Live"));
  const auto kept = std::filesystem::directory_iterator(out() / "flights")->path();
  EXPECT_EQ(io::read_text(kept / "trajectory.csv", 16), result("trajectory.csv"));
}

TEST_F(Program, StopsOnCtrlCOverTcp) {
  start_on_tcp();
  await_motion();
  kill(child, SIGINT);
  expect_exit(1);
  EXPECT_EQ(mock->setpoints.back().velocity, Vec3{});
  EXPECT_THAT(result("summary.json"), HasSubstr("interrupted"));
}

TEST_F(Program, EndsWhenTheLinkCloses) {
  start_on_tcp();
  await_motion();
  line = Descriptor();
  expect_exit(1);
  EXPECT_THAT(result("summary.json"), HasSubstr("link was closed"));
}

TEST_F(Program, StopsPx4OverSerialThoughKilledOutright) {
  mock.emplace(Make::px4);
  Descriptor terminal(posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC));
  ASSERT_EQ(unlockpt(terminal.get()), 0);
  start("serial:" + std::string(ptsname(terminal.get())) + ":921600");
  await_open_ports();
  line = std::move(terminal);
  await_motion();
  kill(child, SIGKILL);
  await_stop();
  serve_until([&] { return has_exited(); });
  EXPECT_EQ(*status, SIGKILL);
}

TEST_F(Program, StopsWhileItHangsAndDoesNotResume) {
  Socket autopilot(SOCK_DGRAM);
  start("udpout:127.0.0.1:" + autopilot.port(), {}, "2");
  serve_until([&] {
    socklen_t size = sizeof autopilot.address;
    return recvfrom(autopilot.descriptor.get(), nullptr, 0, 0, autopilot.any_address(), &size) ==
               0 &&
           connect(autopilot.descriptor.get(), autopilot.any_address(), size) == 0;
  });
  line = std::move(autopilot.descriptor);
  await_motion();
  kill(child, SIGSTOP);
  await_stop();
  kill(child, SIGCONT);
  expect_exit(1);
  EXPECT_THAT(result("summary.json"), HasSubstr("missed its deadline"));
}

TEST_F(Program, SaysSoIfNoAutopilotAnswers) {
  const Socket silent(SOCK_DGRAM);
  start("udpout:" + silent.port(), {"--wait", "0.05"});
  expect_exit(1);
  EXPECT_THAT(result("summary.json"), HasSubstr("for the autopilot's heartbeat"));
  EXPECT_FALSE(std::filesystem::exists(out() / "flights"));
}

TEST_F(Program, WritesNothingIfTheLinkCannotBeOpened) {
  const Socket taken(SOCK_DGRAM);
  const Socket not_listening(SOCK_STREAM);
  const std::string file = folder.write("file", "");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"radio:1", "must be udp:HOST:PORT"},
      {"udp:" + taken.port(), "already in use"},
      {"tcp:" + not_listening.port(), "refused"},
      {"serial:" + file, "must be a serial device"},
      {"serial:" + file + ":1234", "baud rate must be"}};
  for (const auto& [link, message] : cases) {
    start(link);
    expect_exit(2);
    EXPECT_THAT(log(), HasSubstr(message));
    EXPECT_FALSE(std::filesystem::exists(out()));
  }
}

}  // namespace
}  // namespace berth::testing
