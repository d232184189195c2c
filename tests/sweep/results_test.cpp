#include <numeric>
#include <random>

#include "berth/io/text.h"
#include "desk.h"
#include "sweep_fixture.h"

namespace berth::testing {
namespace {

using ::testing::ElementsAre;

class SweepResults : public SweepFixture {
 protected:
  [[nodiscard]] sweep::ResultsFolder open() const {
    return {folder_.path() / "out", campaign_.design(), campaign_.fingerprint(), false};
  }
  [[nodiscard]] std::string line(std::size_t run) const {
    return line_of(campaign_.design(), sweep::row_of(run, {.flight_s = 1.5}));
  }
  [[nodiscard]] std::string table() const {
    return io::read_text(folder_.path() / "out/results.csv", 1);
  }

  sweep::Campaign campaign_{design_of("grid: {goal.position: [[2, 0], [3, 0]]}\nseeds: 4"), 1};
};

TEST_F(SweepResults, NoFinishedRowIsLostWhateverTheOrderAndTheInterruptions) {
  std::string expected = header_line(campaign_.design()) + "\n";
  for (std::size_t run = 0; run < 8; ++run) expected += line(run) + "\n";
  std::mt19937_64 random(1);
  std::vector<std::size_t> order(8);
  std::iota(order.begin(), order.end(), 0);
  for (int trial = 0; trial < 10; ++trial) {
    remove_all(folder_.path() / "out");
    std::shuffle(order.begin(), order.end(), random);
    for (std::size_t i = 0; i < order.size(); ++i) {
      sweep::ResultsFolder results = open();
      ASSERT_EQ(results.finished().count(), i);
      results.add(line(order[i]));
      const char* torn = random() % 2 == 0 ? "out/results.csv" : "out/results.pending";
      std::ofstream(folder_.path() / torn, std::ios::app) << line(7).substr(0, random() % 200);
    }
    open().complete();
    EXPECT_EQ(table(), expected);
  }
}

TEST_F(SweepResults, TheDeskHandsOutOnlyWhatIsMissing) {
  for (const std::size_t run : {0, 2, 3, 6}) open().add(line(run));
  sweep::ResultsFolder results = open();
  sweep::HeadDesk desk(results, 8, {});
  EXPECT_THAT(desk.exchange({}, 3), ElementsAre(1, 4, 5));
  EXPECT_THAT(desk.exchange(std::vector{line(4)}, 3), ElementsAre(7));
  EXPECT_THAT(desk.exchange({}, 3), ElementsAre());
  EXPECT_EQ(desk.progress().finished, 5U);
}

TEST_F(SweepResults, ATableResumesWithAByteOrderMarkCrlfAndEmptyLines) {
  open().add(line(0));
  folder_.write("out/results.csv",
                "\xEF\xBB\xBF" + header_line(campaign_.design()) + "\r\n" + line(0) + "\r\n\r\n");
  open().add(line(1));
  EXPECT_EQ(open().finished().in_order, 2U);
}

TEST_F(SweepResults, ATableThatWasEditedIsRefusedAndKept) {
  open().add(line(0));
  const std::string header = header_line(campaign_.design());
  std::string formatted = line(0);
  formatted.replace(formatted.find(",1.5,"), 5, ",1.50,");
  std::string utf16 = "\xFF\xFE";
  for (const char letter : table()) utf16 += {letter, '\0'};
  const std::vector<std::pair<std::string, std::string>> cases{
      {header + "\n" + line(1) + "\n" + line(0) + "\n", "line 2"},
      {header + "\n" + formatted + "\n", "line 2"},
      {header + "\n" + line_of(campaign_.design(), {.outcome = ""}) + "\n", "line 2"},
      {header + "\r" + line(0) + "\r", "line 1"},
      {utf16, "line 1"}};
  for (const auto& [text, place] : cases) {
    const auto path = folder_.write("out/results.csv", text);
    EXPECT_THAT([&] { open().complete(); }, refuses_with("has been changed at " + place));
    EXPECT_EQ(file_size(path), text.size());
  }
}

TEST_F(SweepResults, AnAlarmedFlightHasArrivedIfItReachedTheGoal) {
  const auto arrived = [](sim::Outcome outcome, bool reached_goal) {
    return sweep::row_of(0, {outcome, reached_goal}).metrics[sweep::metric_named("arrived")];
  };
  EXPECT_EQ(arrived(sim::Outcome::alarmed, true), 1);
  EXPECT_EQ(arrived(sim::Outcome::alarmed, false), 0);
  EXPECT_EQ(arrived(sim::Outcome::intruded, true), 0);
}

// Its outcomes were judged by other rules, so new rows must not join them.
TEST_F(SweepResults, AnEarlierProgramsTableReadsWholeAndIsRefusedAndKept) {
  const std::string header =
      "run,setting,scenario,goal.position,seed,outcome,arrived,flight_s,peak_arousal,alarmed_s,"
      "nearest_person_m,path_m,rms_jerk,reward,update_p50_ms,update_p99_ms,backend,device,error,"
      "format";
  const std::string row =
      R"(0,0,a.yaml,"[2, 0]",1,timed_out,0,0.5,0.761734,0,2.219865,0.086203,3.90229,,0.00675,)"
      "0.020269,cpu,avx2,,1";
  EXPECT_EQ(header_line(campaign_.design()), header);
  EXPECT_TRUE(parse_line(campaign_.design(), row).has_value());

  create_directory(folder_.path() / "out");
  const std::string stored = header + "\n" + row + "\n";
  folder_.write("out/results.csv", stored);
  folder_.write("out/fingerprint.txt", "format: 1\nthe program: 1\n");
  EXPECT_THAT([&] { open().complete(); }, refuses_with("the program has changed since"));
  EXPECT_EQ(table(), stored);
}

TEST_F(SweepResults, AnErrorIsOneLineThatReadsBack) {
  const sweep::Design& design = campaign_.design();
  const auto row = parse_line(design, line_of(design, sweep::error_row(5, "=a,\"b\"\nc")));
  ASSERT_TRUE(row.has_value());
  EXPECT_EQ(row->run, 5U);
  EXPECT_EQ(row->outcome, "error");
  EXPECT_EQ(row->error, "'=a  b  c");
}

}  // namespace
}  // namespace berth::testing
