#include "berth/io/learner_file.h"
#include "temporary_folder.h"

namespace berth::io {
namespace {

using ::testing::ElementsAre;
using testing::refuses_with;

StepLog read(const std::string& rows, const pomdp::Names* known = nullptr) {
  const testing::TemporaryFolder folder;
  return read_step_log(folder.write("log.csv", "observation;action;reward\n" + rows), known);
}

TEST(StepLogFile, ANumberIsOneLabelHoweverItIsWritten) {
  EXPECT_THAT(read("2,5;a;0\n2.5;a;0\n-0;a;0\n0,0;a;0\n-nan;a;0\n#N/A;a;0\n").names.observations,
              ElementsAre("o0", "o2.5"));
  EXPECT_THAT(read("2,1;a;0\n2,10;a;0\n").names.observations, ElementsAre("o2.1", "o2_10"));
}

TEST(StepLogFile, ALabelMayBeTotalAndTheFirstRowAllWords) {
  EXPECT_EQ(read("total;a;\nnone;a;1\ntotal;a;1\n").steps.size(), 3U);
}

TEST(StepLogFile, ALearnerKnowsItsOwnLabelsAgain) {
  const std::string rows = "1e20;a;0\n7;a;0\n";
  const StepLog log = read(rows);
  EXPECT_EQ(read(rows, &log.names).steps[0].observation, 1);
}

TEST(StepLogFile, RefusesLabelsThatCouldNotMakeAModel) {
  std::string many;
  for (int label = 0; label <= 1000; ++label) many += std::to_string(label) + ";a;0\n";
  EXPECT_THAT([&] { read(many); }, refuses_with("log.csv:1002: observation"));
  EXPECT_THAT([] { read(std::string(201, 'x') + ";a;0\n"); }, refuses_with("at most 200 bytes"));
  EXPECT_THAT([] { read("5;a;0\no5;a;0\n"); }, refuses_with("both be named `o5`"));
  EXPECT_THAT([] { read(";a;0\n"); }, refuses_with("no observation"));
}

}  // namespace
}  // namespace berth::io
