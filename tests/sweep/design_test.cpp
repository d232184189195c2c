#include <cmath>
#include <set>

#include "berth/io/yaml.h"
#include "campaign.h"
#include "spacing.h"
#include "sweep_fixture.h"

namespace berth::testing {
namespace {

using ::testing::ElementsAre;
using SweepDesign = SweepFixture;

std::vector<std::string> settings_of(const sweep::Design& design) {
  std::vector<std::string> settings(design.settings);
  for (std::size_t i = 0; i < settings.size(); ++i) {
    for (const sweep::Parameter& key : design.keys()) settings[i] += key.override_in(i) + ";";
  }
  return settings;
}

TEST_F(SweepDesign, SectionsMultiplyAndTheLastKeyVariesFastest) {
  const sweep::Design design =
      design_of("set: {s: {t: 0}}\nlist: [{a: 1}, {b: [2, 3]}]\ngrid: {g: {h: [x, y]}}\nseeds: 3");
  EXPECT_THAT(settings_of(design),
              ElementsAre("s.t=0;a=1;b=;g.h=x;", "s.t=0;a=1;b=;g.h=y;", "s.t=0;a=;b=[2, 3];g.h=x;",
                          "s.t=0;a=;b=[2, 3];g.h=y;"));
  ASSERT_EQ(design.runs(), 12U);
  for (std::size_t run = 0; run < 12; ++run) EXPECT_EQ(design.seed_of(run), run % 3 + 1);
}

TEST_F(SweepDesign, SeedsAreListedOrTheScenariosOwn) {
  EXPECT_EQ(design_of("seeds: [7, 0]").seed_of(1), 0U);
  EXPECT_EQ(design_of("grid: {seed: [7, 9]}").seed_of(1), 9U);
  folder_.write("a.yaml", std::string(kScenario) + "seed: 42");
  EXPECT_EQ(design_of("").seed_of(0), 42U);
}

TEST_F(SweepDesign, AGridTakesARange) {
  const auto values = [&](const std::string& range) {
    return design_of("grid: {a: " + range + "}").keys()[0].labels;
  };
  EXPECT_THAT(values("{from: -0.1, to: 0.2, count: 4}"), ElementsAre("-0.1", "0", "0.1", "0.2"));
  EXPECT_THAT(values("{from: 1, to: 100, count: 3, log: true}"), ElementsAre("1", "10", "100"));
  EXPECT_THAT(values("{from: 1, to: 3, count: 9, whole: true}"), ElementsAre("1", "2", "3"));
}

TEST(LatinHypercube, PutsOneValueInEachPart) {
  std::mt19937_64 random(1);
  for (int trial = 0; trial < 200; ++trial) {
    const std::size_t count = 1 + random() % 60;
    const double from = std::ldexp(1.37, static_cast<int>(random() % 20) - 10);
    const double to = from * (1.001 + static_cast<double>(random() % 1000));
    const bool is_log = trial % 2 == 0;
    std::set<double> parts;
    for (const std::string& text : sweep::stratified({from, to, is_log}, count, random)) {
      const double value = std::stod(text);
      const double share =
          is_log ? std::log(value / from) / std::log(to / from) : (value - from) / (to - from);
      ASSERT_TRUE(share > 0 && share < 1) << text;
      parts.insert(std::floor(share * static_cast<double>(count)));
    }
    EXPECT_EQ(parts.size(), count);
  }
  EXPECT_THAT(sweep::stratified({1, 3, false, true}, 6, random),
              ::testing::UnorderedElementsAre("1", "1", "2", "2", "3", "3"));
}

TEST_F(SweepDesign, AHypercubesSidesDifferAndFollowItsSeed) {
  const std::string text = "latin_hypercube:\n  points: 400\n  ranges: {a: [-1, 1], b: [-1, 1]}\n";
  const sweep::Design design = design_of(text);
  double products = 0;
  for (std::size_t i = 0; i < 400; ++i) {
    products += std::stod(design.keys()[0].label_in(i)) * std::stod(design.keys()[1].label_in(i));
  }
  EXPECT_LT(std::abs(3 * products / 400), 0.15);  // their correlation
  EXPECT_EQ(settings_of(design_of(text)), settings_of(design));
  EXPECT_NE(settings_of(design_of(text + "  seed: 2")), settings_of(design));
}

TEST_F(SweepDesign, ValuesSurviveAsOverridesWithFilesInFull) {
  const auto file = folder_.write("it's #1: [b].csv", "");
  const sweep::Design design =
      design_of(R"(grid: {k: [{file: "it's #1: [b].csv", word: "null", gone: ~, at: [1.5]}]})");
  const io::Yaml read =
      io::Yaml::load(folder_.path() / "a.yaml", std::vector{design.keys()[0].override_in(0)});
  EXPECT_TRUE(equivalent(read["k.file"].path(), file));
  EXPECT_EQ(read["k.word"].text(), "null");
  EXPECT_FALSE(read["k.gone"].exists());
  EXPECT_EQ(read["k.at"].flow_text(), "[1.5]");
}

TEST_F(SweepDesign, ALabelHasNoControlCharacterToBreakItsRow) {
  EXPECT_THAT(design_of(R"(grid: {k: ["a\0b", "a\nb"]})").keys()[0].labels,
              ElementsAre(R"("a\x00b")", R"("a\nb")"));
}

TEST_F(SweepDesign, RefusalsNameTheLineAndTheRule) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"seedz: 3", "sweep.yaml:2: seedz = 3: unknown key; did you mean `seeds`?"},
      {"seeds: 0", "whole number from 1"},
      {"seeds: [1, 1]", "this seed is given twice"},
      {"format: 2", "later version"},
      {"list: [{seed: 1}]", "same seeds"},
      {"grid: {safety.threshold: []}", "at least one value"},
      {"grid: {safety.threshold: {}}", "from: is required"},
      {"grid:\n  safety.threshold: 0.6, 0.8", "safety.threshold = 0.6, 0.8: must be a number"},
      {"grid: {a: {from: 1, to: 2, step: 1}}", "a range has from, to"},
      {"grid: {a: {from: 0, to: 2, count: 2, log: true}}", "from = 0"},
      {"set: {goal.tolerance: 1}\ngrid: {goal: [1]}", "would replace goal.tolerance"},
      {"grid: {a: {from: 1, to: 2, count: 1001}, b: {from: 1, to: 2, count: 1000}}", "1000000"},
      {"latin_hypercube: {points: 1e6, ranges: {a: &r [0, 1], b: *r, c: *r, d: *r, e: *r, f: *r}}",
       "more values, over all keys, than the limit"},
      {"grid: {a: [1, 2]}\nseeds: 1e8", "asks for 200000000 flights"},
      {"grid:\n  safety.treshold: [1]", "sweep.yaml:3: safety.treshold = 1: unknown key; did you"},
      {"grid:\n  safety.threshold: [1, 2, -1, -2]", "sweep.yaml:3: safety.threshold = -1: must"},
      {"grid: {safety.model: [absent.yaml]}", "there is no file"},
      {"grid: {bounds: [{min: [0, -1], max: [3, 1]}]}", "a.yaml:1: start.position"},
      {"latin_hypercube: {points: 3, ranges: {controller.samples: [8, 9]}}", "whole: true"},
  };
  for (const auto& entry : cases) {
    EXPECT_THAT([&] { const sweep::Campaign campaign(design_of(entry.first), 3); },
                refuses_with(entry.second));
  }
}

TEST_F(SweepDesign, FilesThatChangeDuringASweepDoNotReachIt) {
  const auto model = folder_.write("model.yaml", "terms: {const: 0.25}");
  const sweep::Campaign campaign(design_of("set: {safety.model: model.yaml}"), 1);
  folder_.write("a.yaml", "half saved");
  remove(model);
  EXPECT_THAT(campaign.scenario_of(0).controller.safety.model.weights, ::testing::Contains(0.25));
}

}  // namespace
}  // namespace berth::testing
