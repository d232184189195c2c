#include "examples.h"
#include "random_model.h"
#include "temporary_folder.h"

namespace berth::testing {
namespace {

using namespace pomdp;
using ::testing::ElementsAre;

const std::string kPreamble =
    "discount: 0.9\nvalues: reward\nstates: a b c\nactions: go R\nobservations: 2\n";
const std::string kChances = "T: * identity\nO: * uniform\n";

Problem parsed(const std::string& text) {
  return io::read_pomdp(TemporaryFolder().write("p.POMDP", text));
}

TEST(PomdpFile, ReadsEveryKindOfStart) {
  const auto start = [](const std::string& line) {
    return parsed(kPreamble + line + "\n" + kChances).start;
  };
  EXPECT_THAT(start(""), ::testing::Each(1.0 / 3));
  EXPECT_THAT(start("start: uniform"), ::testing::Each(1.0 / 3));
  EXPECT_THAT(start("start: 0.25 0 .75"), ElementsAre(0.25, 0, 0.75));
  EXPECT_THAT(start("start: b"), ElementsAre(0, 1, 0));
  EXPECT_THAT(start("start: 2"), ElementsAre(0, 0, 1));
  EXPECT_THAT(start("start include: a 2"), ElementsAre(0.5, 0, 0.5));
  EXPECT_THAT(start("start include: a *"), ::testing::Each(1.0 / 3));
  EXPECT_THAT(start("start exclude : 0"), ElementsAre(0, 0.5, 0.5));
}

TEST(PomdpFile, LaterStatementsOverrideEarlierOnes) {
  std::string error;
  const Model model = model_of(parsed(kPreamble + R"(start: 0.5 0.5 0
      T:*:*:* 0.7   T: * uniform   T: go : a reset   T: go : b 1 0 0  # a comment: T: go : b 0 1 0
      T: go : b : a 0   T: go : 1 : c 1e0   T: R identity   T: R : c : * 0   T: R : c : a 1
      O: * 1 0  0 1  1 0   O: R : * uniform   O: R : a : 0 0.25   O: R : a : 1 +0.75)"),
                               error)
                          .value();
  EXPECT_EQ(model.transition[0],
            matrix_of({{0.5, 0.5, 0}, {0, 0, 1}, {1.0 / 3, 1.0 / 3, 1.0 / 3}}));
  EXPECT_EQ(model.transition[1], matrix_of({{1, 0, 0}, {0, 1, 0}, {1, 0, 0}}));
  EXPECT_EQ(model.emission[0], matrix_of({{1, 0}, {0, 1}, {1, 0}}));
  EXPECT_EQ(model.emission[1], matrix_of({{0.25, 0.75}, {0.5, 0.5}, {0.5, 0.5}}));
}

TEST(PomdpFile, AveragesRewardsOverWhatFollows) {
  const Problem problem = parsed(kPreamble + kChances + R"(T: go : a 0.5 0.5 0
      R: go : c : c : 0 99   R: * : * : * : * - 1   R: go : * : b : * 5   R: go : b : * : 1 7
      R: R : a : a 2 4   R: R : b 0 0 10 20 0 0)");
  EXPECT_EQ(problem.reward, matrix_of({{2, 6, -1}, {3, 15, -1}}));
}

TEST(PomdpFile, ReadsCostsAndFullyObservedProblems) {
  const Problem problem = parsed(
      "\xEF\xBB\xBFValues : cost\rstates: 2\r\nactions: 3 discount: 1 start: 1\n"
      "T: * identity R: 0 1 2 3 4 R: 1 : 1 5 6 R: 2 : * : 0 7");
  EXPECT_TRUE(problem.is_cost && problem.is_fully_observed);
  EXPECT_THAT(problem.start, ElementsAre(0, 1));
  EXPECT_EQ(problem.reward, matrix_of({{-1, -4}, {0, -6}, {-7, 0}}));
}

TEST(PomdpFile, ErrorsGiveTheLine) {
  const std::string body = kPreamble + kChances;
  const std::vector<std::pair<std::string, std::string>> cases{
      {"", "p.POMDP: expected `discount:`"},
      {"discount: 1.5", ":1: 1.5 is not a discount"},
      {"discount: 0,95", ":1: expected a discount, but found `0,95`; write decimal points"},
      {"discount: 1\nstate: 2", ":2: expected `values:` in the preamble, but found `state`"},
      {"states: a b\n a", ":2: the state `a` is named twice"},
      {"states: 9999999999", ":1: 9999999999 is not a count of states"},
      {kPreamble + "states: 2", ":6: `states:` is given twice"},
      {kPreamble + "start: 0.5 0.2 0.2", ":6: the start probabilities sum to 0.9, not 1"},
      {kPreamble + "start exclude: *", ":6: `start exclude:` leaves no state"},
      {kPreamble + "T: * identity", "`O: go : a` are never given"},
      {body + "T: go : d : a 1", ":8: expected a state that the preamble names, but found `d`"},
      {body + "T: 2 identity", ":8: 2 is not an action"},
      {body + "T: go : a : b -0.1", ":8: -0.1 is not a probability"},
      {body + "T: go : a : b nan", ":8: nan is not a probability"},
      {body + "\nT: go : a : b 0.5", ":9: the probabilities of `T: go : a` sum to 1.5"},
      {body + "T: go : a 1 0\nO: go uniform", ":9: expected a probability (3 of 3"},
      {body + "T: go : a 1 0 0\n0", ":9: expected no more numbers for the statement on line 8"},
      {body + "R: go 1 2", ":8: expected `:` and a state"},
      {body + "start: a", ":8: expected `T:`, `O:` or `R:`"},
      {"discount: 1 values: cost states: 100000 actions: 9 T: * uniform", "the limit is"},
      {"discount: 1 values: cost states: 9000 actions: 1 T: * uniform", "20000000 probabilities"},
      {"discount: 1 values: cost states: 9000 actions: 1000", "must be at most 2000000"},
      {"discount: 1 values: cost states: 500 actions: 1 observations: 500 T: * uniform O: * uniform"
       " R: * : * : * : 0 1",
       "takes 125000000 look-ups"}};
  for (const auto& example : cases) {
    EXPECT_THAT([&] { parsed(example.first); }, refuses_with(example.second));
  }
}

TEST(PomdpFile, ReadsBackWhatItWrites) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const Model model = random_model(random, 5);
    Problem problem = problem_of(model);
    problem.is_cost = trial % 2 == 0;
    std::string error;
    const Model read = model_of(parsed(io::pomdp_text(problem, "two\nlines")), error).value();
    EXPECT_EQ(read.reward, model.reward);
    EXPECT_LT(greatest_difference(read.transition, model.transition), 1e-15);
    EXPECT_LT(greatest_difference(read.emission, model.emission), 1e-15);
  }
}

TEST(AlphaFile, IsAsPomdpSolveWritesIt) {
  const Problem problem = parsed(kPreamble + kChances);
  const std::string text = io::alpha_text({{{1, {0.5, -20, 0.1}}}});
  EXPECT_EQ(text,
            "1\n0.5000000000000000000000000 -20.0000000000000000000000000 "
            "0.1000000000000000055511151 \n\n");
  const TemporaryFolder folder;
  const Policy read = io::read_alpha(folder.write("a", text + text), problem);
  ASSERT_EQ(read.vectors.size(), 2U);
  EXPECT_THAT(read.vectors[1], ::testing::FieldsAre(1, ElementsAre(0.5, -20, 0.1)));
  EXPECT_THAT([&] { io::read_alpha(folder.write("b", "0\n1 2\n\n1\n3 4\n"), problem); },
              refuses_with("b:1: this vector has 2 values"));
}

}  // namespace
}  // namespace berth::testing
