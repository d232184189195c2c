#include "berth/io/flight_log_file.h"

#include "temporary_folder.h"

namespace berth::io {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::IsNan;
using testing::refuses_with;

const std::string kHeader = "t,x,y,vx,vy,ux,uy\n";

class FlightLogFile : public ::testing::Test {
 protected:
  FlightLogs read(std::initializer_list<std::pair<std::string, std::string>> files) {
    std::vector<std::filesystem::path> paths;
    for (const auto& [name, text] : files) paths.push_back(folder.write(name, text));
    return read_flight_logs(paths, columns);
  }

  auto reading(const std::string& text) {
    return [this, text] { read({{"log.csv", text}}); };
  }

  testing::TemporaryFolder folder;
  LogColumns columns{{"x", "y"}, {"vx", "vy"}, {"ux", "uy"}};
};

TEST_F(FlightLogFile, FindsTheUnitOfTime) {
  for (const auto& [first, second] :
       {std::pair{"1772429357.82", "1772429357.86"}, std::pair{"1000", "1040"},
        std::pair{"613902648", "613942648"},
        std::pair{"1772429357820000000", "1772429357860000000"}}) {
    const std::string rest = ",1,2,3,4,5,6\n";
    const FlightLogs logs =
        read({{"log.csv", (kHeader + first).append(rest).append(second).append(rest)}});
    EXPECT_THAT(logs.flights[0].input[1].time, ElementsAre(0, DoubleNear(0.04, 1e-6)));
  }
  columns.time_unit = TimeUnit::s;
  EXPECT_THAT(
      read({{"log.csv", kHeader + "1,0,0,0,0,0,0\n2,0,0,0,0,0,0"}}).flights[0].input[0].time,
      ElementsAre(0, 1));
}

TEST_F(FlightLogFile, TellsSetpointsFromMeasurementsOfTheSameName) {
  const std::pair<std::string, std::string> wanted{"wanted.csv",
                                                   "time,x,y,vx,vy,a[0],a[1]\n"
                                                   "4.5,9,9,9,9,nan,1\n7.5,9,9,8,9,2,inf\n"};
  const std::pair<std::string, std::string> state{
      "state.csv", "timestamp,x,y,vx,vy\n5000000,1,2,3,4\n5250000,5,6,7,8\n"};
  columns.input = {"a[0]", "a[1]"};
  const FlightLogs logs = read({wanted, state});
  ASSERT_EQ(logs.flights.size(), 1);
  EXPECT_THAT(logs.flights[0].velocity[0].value, ElementsAre(3, 7));
  EXPECT_THAT(logs.flights[0].input[0].value, ElementsAre(IsNan(), 2));
  EXPECT_THAT(logs.flights[0].input[0].time, ElementsAre(-0.5, 2.5));
  EXPECT_THAT(logs.sources, ElementsAre("state.csv: x, y, vx, vy, against timestamp in us",
                                        "wanted.csv: a[0], a[1], against time in s"));

  columns.input = {"wanted:vx", "vy"};
  EXPECT_THAT(read({state, wanted}).flights[0].input[0].value, ElementsAre(9, 8));
  EXPECT_THAT(
      [&] {
        read({state, {"copy.csv", state.second}, wanted});
      },
      refuses_with("write it as state:x"));
  EXPECT_THAT(
      [&] {
        read({state, {"wanted.csv", "t,vx,vy\n70,0,0\n71,0,0"}});
      },
      refuses_with("share no time"));
}

TEST_F(FlightLogFile, TakesWholeFilesAsSeparateFlights) {
  const std::string text = kHeader + "0,1,2,3,4,5,6\n0.1,1,2,3,4,5,6\n";
  EXPECT_EQ(read({{"a.csv", text}, {"b.csv", text}}).flights.size(), 2);
}

TEST_F(FlightLogFile, ReadsMergedTopicsFromASpreadsheet) {
  columns.with_yaw = true;
  const identify::Log log = read({{"log.csv",
                                   "\xEF\xBB\xBF"
                                   "Flight 3\r\n\r\nTime;X;Y;VX;VY;UX;UY;Heading\r\n"
                                   "0,0;1;2;3,5;4;;;0,5\r\n0,0;;;;;5;6;\r\n0,2;1;2;4;4;;;1\r\n"
                                   "0,1;9;9;9;9;9;9;9\r\n"}})
                                .flights[0];
  EXPECT_THAT(log.velocity[0].time, ElementsAre(0, 0.2));
  EXPECT_THAT(log.velocity[0].value, ElementsAre(3.5, 4));
  EXPECT_THAT(log.input[0].value, ElementsAre(5, IsNan()));
  EXPECT_THAT(log.yaw.value, ElementsAre(0.5, 1));
}

TEST_F(FlightLogFile, FindsTheHeaderBelowAWordierTitleAndLeavesOutHalfALine) {
  const FlightLogs logs = read(
      {{"log.csv", "a,b,c,d,e,f,g,h\n" + kHeader + "0,1,2,3,4,5,6\n0.1,1,2,3,4,5,6\n0.2,1,2,-"}});
  EXPECT_THAT(logs.flights[0].velocity[0].value, ElementsAre(3, 3));
  EXPECT_THAT(logs.sources[0], ::testing::HasSubstr("cut short"));
}

TEST_F(FlightLogFile, DoesNotTakeTemperatureForTime) {
  const FlightLogs logs =
      read({{"log.csv", "T (C),Time (ms),x,y,vx,vy,ux,uy\n20,0,1,2,3,4,5,6\n21,40,1,2,3,4,5,6\n"}});
  EXPECT_THAT(logs.sources[0], ::testing::EndsWith("against Time (ms) in ms"));
}

TEST_F(FlightLogFile, NamesEachFault) {
  EXPECT_THAT(reading(""), refuses_with("has no header"));
  EXPECT_THAT(reading("t,x,y,vx,vy,ux,u_y\n"),
              refuses_with(R"(has "t", "x", "y", "vx", "vy", "ux", "u_y")"));
  EXPECT_THAT(reading("clock,x,y,vx,vy,ux,uy\n"), refuses_with("--time"));
  EXPECT_THAT(reading("t,x,X,y,vx,vy,ux,uy\n"), refuses_with("more than one column"));
  EXPECT_THAT(reading(kHeader), refuses_with("at least two rows"));
  EXPECT_THAT(reading(kHeader + "0,1,2,fast,4,5,6\n"), refuses_with("log.csv:2: vx = \"fast\""));
  EXPECT_THAT(reading(kHeader + "0,1,2,3,4,nan,6\n0.1,1,2,3,4,,6\n"),
              refuses_with("column ux holds no number"));
  EXPECT_THAT(reading(kHeader + "s,m,m,cm/s,cm/s,-,-\n"), refuses_with("it must be m/s"));
  std::string restarted = kHeader + "900,1,2,3,4,5,6\n";
  for (int row = 0; row < 30; ++row) restarted += std::to_string(row) + ",1,2,3,4,5,6\n";
  EXPECT_THAT(reading(restarted), refuses_with("time must ascend"));
  columns.input = columns.velocity;
  EXPECT_THAT(reading(kHeader), refuses_with("vx is given twice"));
}

}  // namespace
}  // namespace berth::io
