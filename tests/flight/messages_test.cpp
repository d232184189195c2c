// What comes from outside: MAVLink's bytes, people's messages, and addresses.
#include <gmock/gmock.h>

#include <random>

#include "berth/io/input_error.h"
#include "endpoint.h"
#include "mock_autopilot.h"
#include "people_feed.h"
#include "wire.h"

namespace berth::flight {
namespace {

using ::testing::HasSubstr;

TEST(Wire, ReadsAStateInPiecesAfterNoise) {
  testing::MockAutopilot mock(testing::Make::arducopter);
  mock.hover_at({1, 2, 3});
  std::mt19937 random(1);
  std::string bytes;
  for (int i = 0; i < 100'000; ++i) bytes += static_cast<char>(random());
  bytes += std::string(300, '\0') + mock.run_until(0);

  Decoder decoder;
  std::vector<Vec3> positions;
  for (std::size_t at = 0; at < bytes.size(); at += 7) {
    for (const Message& message : decoder.decode(std::string_view(bytes).substr(at, 7))) {
      if (const Fix* fix = std::get_if<Fix>(&message.content)) {
        positions.push_back(fix->state.position);
      }
    }
  }
  EXPECT_THAT(positions, ::testing::ElementsAre(Vec3{1, 2, 3}));
}

TEST(Wire, TurnsAnUnusableVelocityIntoAStop) {
  testing::MockAutopilot mock(testing::Make::arducopter);
  Encoder encoder;
  encoder.address({static_cast<std::uint8_t>(mock.system)});
  for (const double speed : {std::nan(""), -kInfinity, 1e39}) {
    mock.receive(encoder.setpoint({1, speed, 0}));
    EXPECT_EQ(mock.setpoints.back().velocity, Vec3{});
  }
  mock.receive(encoder.setpoint({1, 2, 3}));
  EXPECT_EQ(mock.setpoints.back().velocity, (Vec3{1, 2, 3}));
}

TEST(Wire, DoesNotTakeAnotherComputerForAnAutopilot) {
  EXPECT_TRUE(Decoder().decode(Encoder().heartbeat()).empty());
}

TEST(PeopleFeed, ReadsEveryFieldAndWalksPeopleOn) {
  PeopleFeed feed;
  feed.hear(R"({"time": 5, "people": [{"position": [7, 8], "heading": null}, {"id": "a", "position":
      [1, 2], "velocity": [1, -1], "heading": 3, "head_height": 1.2, "threshold": 0.5,
      "distance": 1.5}]})",
            10);
  const std::vector<Sighting> seen = feed.at(10.25);
  ASSERT_EQ(seen.size(), 2) << feed.fault();
  EXPECT_EQ(seen[0].person.position, (Vec2{7, 8}));
  EXPECT_FALSE(seen[0].person.heading);
  EXPECT_EQ(seen[1].id, "a");
  EXPECT_EQ(seen[1].person.position, (Vec2{1.25, 1.75}));
  EXPECT_EQ(seen[1].person.heading, 3);
  EXPECT_EQ(seen[1].person.head_height, 1.2);
  EXPECT_EQ(seen[1].person.threshold, 0.5);
  EXPECT_EQ(seen[1].person.distance, 1.5);
}

TEST(PeopleFeed, KeepsTheLastGoodMessageAndNamesEachFault) {
  PeopleFeed feed;
  feed.hear(R"({"time": 5, "people": [{"position": [1, 2]}]})", 0);
  std::string crowd = R"({"people": [0)";
  for (int i = 0; i < 1000; ++i) crowd += ",0";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "must be a JSON object"},
      {R"({"people": [{"position": [NaN, 0]}]})", "must be a JSON object"},
      {std::string(30'000, '[') + std::string(30'000, ']'), "must be a JSON object"},
      {"{}", "people must be a list"},
      {crowd + "]}", "at most 1000"},
      {R"({"people": [{}]})", "position must be a list of 2"},
      {R"({"people": [{"position": ["1", 2]}]})", "position must be a number"},
      {R"({"people": [{"position": [1, 2], "velocity": [500, 0]}]})", "from -100 to 100"},
      {R"({"people": [{"position": [1, 2], "vel\n": [1, 0]}]})", R"(unknown key "vel\n")"},
      {R"({"people": [{"position": [1, 2], "id": []}]})", "id must be"},
      {R"({"time": 4, "people": []})", "time must be later"}};
  for (const auto& [message, fault] : cases) {
    feed.hear(message, 0.25);
    EXPECT_THAT(feed.fault(), HasSubstr(fault));
  }
  EXPECT_EQ(feed.rejected(), std::ssize(cases));
  EXPECT_EQ(feed.age(0.25), 0.25);
  EXPECT_EQ(feed.at(0.25).size(), 1);
}

TEST(PeopleFeed, FollowsATrackerThatRestarts) {
  PeopleFeed feed;
  feed.hear(R"({"time": 500, "people": []})", 0);
  feed.hear(R"({"time": 0, "people": []})", 2);
  EXPECT_EQ(feed.age(2), 0);
}

TEST(Endpoint, ReadsTheUsualSpellingsAndDefaultsToLoopback) {
  using Kind = Endpoint::Kind;
  const auto is = [](Kind kind, const char* place, int number) {
    return ::testing::FieldsAre(kind, place, number, ::testing::_);
  };
  EXPECT_THAT(link_endpoint("udp:14550"), is(Kind::udp_listener, "127.0.0.1", 14'550));
  EXPECT_THAT(link_endpoint("udpin://:14540"), is(Kind::udp_listener, "127.0.0.1", 14'540));
  EXPECT_THAT(link_endpoint("udpout:[::1]:14580"), is(Kind::udp_sender, "::1", 14'580));
  EXPECT_THAT(link_endpoint("tcp://localhost:5760"), is(Kind::tcp, "localhost", 5760));
  EXPECT_THAT(link_endpoint("serial:///dev/a:921600"), is(Kind::serial, "/dev/a", 921'600));
  EXPECT_THAT(link_endpoint("serial:/dev/usb-0:1.0"), is(Kind::serial, "/dev/usb-0:1.0", 57'600));
  EXPECT_THAT(people_endpoint("14600"), is(Kind::udp_listener, "127.0.0.1", 14'600));
  EXPECT_THAT(people_endpoint("0.0.0.0:14600"), is(Kind::udp_listener, "0.0.0.0", 14'600));
  for (const char* url :
       {"", "14550", "udp:", "udp:localhost", "tcp::0", "tcp::65536", "tcp::1x"}) {
    EXPECT_THROW(link_endpoint(url), io::InputError) << url;
  }
}

}  // namespace
}  // namespace berth::flight
