#include "berth/io/yaml.h"

#include "berth/io/arousal_file.h"
#include "temporary_folder.h"

namespace berth::testing {
namespace {

using io::Yaml;

class YamlFile : public ::testing::Test {
 protected:
  Yaml load(const std::string& text, const std::vector<std::string>& overrides = {}) {
    return Yaml::load(folder_.write("a.yaml", text), overrides);
  }
  void expect_refusal(const std::string& text, const std::string& message,
                      const std::vector<std::string>& overrides = {}) {
    EXPECT_THAT([&] { load(text, overrides); }, refuses_with(message));
  }

  TemporaryFolder folder_;
};

TEST_F(YamlFile, ReadsTheSameWithAByteOrderMarkAndCrlf) {
  EXPECT_EQ(load("\xEF\xBB\xBF# note\r\na:\r\n  b: +1.5e1\r\n")["a.b"].number({0, 20}), 15);
  EXPECT_EQ(load("# note\ra:\r  b: 15\r")["a.b"].number({0, 20}), 15);
}

TEST_F(YamlFile, OverridesReplaceAddAndIndex) {
  const Yaml file = load("a: {b: 1, c: [1, 2]}", {"a.b=2", "a.c.1=7", "new.key=[3, 4]"});
  EXPECT_EQ(file["a.b"].text(), "2");
  EXPECT_EQ(file["a.c"].items().at(1).text(), "7");
  EXPECT_EQ(file["new.key"].items().size(), 2U);
  EXPECT_THAT(
      [&] {
        return file["a.b"].number({5, 6});
      },
      refuses_with("--set a.b=2: a.b = 2: must be a number from 5 to 6"));
}

TEST_F(YamlFile, AnOverrideLeavesAnAliasAlone) {
  const Yaml file = load("a: &shared {x: 1}\nb: *shared", {"b.x=2"});
  EXPECT_EQ(file["a.x"].text() + file["b.x"].text(), "12");
}

TEST_F(YamlFile, OwnKeysOutrankMergedOnesAndEarlierOutrankLater) {
  const Yaml file = load("a: &a {x: 1, y: 1}\nb: {<<: [*a, &c {y: 2, z: 2}], x: 3}\nc: {<<: *c}");
  EXPECT_EQ(file["b"].flow_text(), "{x: 3, y: 1, z: 2}");
  EXPECT_EQ(file["c"].flow_text(), "{y: 2, z: 2}");
}

TEST_F(YamlFile, NamesADecimalCommaAndTakesOtherCommas) {
  expect_refusal("a: 1\nb: {c: 0,8}", "a.yaml:2: write a decimal point");
  expect_refusal("a: [-10,5, 0]", "a = [-10, 5, 0]: seems to have a decimal comma");
  EXPECT_THAT([&] { return load("a: 0,8")["a"].number({0, 1}); }, refuses_with("decimal point"));
  EXPECT_EQ(load("{a: [1,2,\n  3], b: [0,1, 2.5], c: {0: 1,1: 2, d: ~}}").flow_text(),
            "{a: [1, 2, 3], b: [0, 1, 2.5], c: {0: 1, 1: 2, d: ~}}");
}

TEST_F(YamlFile, NamesCharactersThatOnlyLookRight) {
  for (const auto& [value, name] : {std::pair{"\u201C1\u201D", "a.yaml:2 has a curly quote"},
                                    {"\u22121", "minus sign"},
                                    {"\u00A01", "no-break space"}}) {
    const Yaml file = load(std::string("# \u2013 a comment\na: ") + value);
    EXPECT_THAT([&] { return file["a"].number({-1, 1}); }, refuses_with(name));
  }
}

TEST_F(YamlFile, RefusesWhatItCannotTrust) {
  expect_refusal("a: 1\nb: 2\na: 3", "a.yaml:3: a = 3: this key is given twice");
  expect_refusal("a: 1\nb: [1, 2\nc: 3", "not valid YAML");
  expect_refusal("a: 1\n---\na: 2", "a second document");
  expect_refusal("a:\n\tb: 1\n\tc: 2", "indent with spaces");
  expect_refusal("just words", "must hold `key: value` pairs");
  expect_refusal(std::string("\xFF\xFE"
                             "a\0:\0",
                             6),
                 "save it as UTF-8");
  expect_refusal(std::string(5 << 20, ' '), "limit of 4 MiB");
  expect_refusal("a: &a [*a]", "must not be inside the value");
  expect_refusal("a: " + std::string(40, '[') + std::string(40, ']'), "limit of 32 levels");
  expect_refusal("a: " + std::string(4'000'000, '['), "a.yaml:1: is nested deeper");
  expect_refusal(std::string(201, 'k') + ": 1", "limit of 200 bytes");
  expect_refusal("[a]: 1", "a key must be a word");
  expect_refusal(",", "a comma or another mark is out of place");
  expect_refusal("{a: 1},", "a comma or another mark is out of place");
  expect_refusal("a: 'open\nb: 2\n", "not valid YAML");
  expect_refusal("a: {<<: 1}", "only `key: value` pairs can be merged");
  expect_refusal("a: [1]", "must be KEY=VALUE", {"a"});
  expect_refusal("a: [1]", "a is a list of 1", {"a.1=2"});
  expect_refusal("a: 1", "a has no keys", {"a.b=2"});
  EXPECT_THAT([&] { Yaml::load(folder_.path()); }, refuses_with("Is a directory"));
}

TEST_F(YamlFile, RefusesAliasesThatMultiply) {
  std::ostringstream text;
  text << "k0: &k0 1\n";
  for (int level = 1; level < 12; ++level) {
    text << 'k' << level << ": &k" << level << " [";
    for (int i = 0; i < 8; ++i) text << "*k" << level - 1 << ", ";
    text << "1]\n";
  }
  expect_refusal(text.str(), "with aliases expanded");
}

TEST(ArousalFile, TheBuiltInModelIsTheOneInModels) {
  const arousal::Model model = io::read_arousal_model(BERTH_SOURCE_DIR "/models/arousal.yaml");
  EXPECT_EQ(model.weights, arousal::built_in_model().weights);
  EXPECT_EQ(model.range, arousal::built_in_model().range);
}

TEST(ArousalFile, ReadsFormat1AndRefusesTheRest) {
  const TemporaryFolder folder;
  const auto read = [&](const std::string& text) {
    return io::read_arousal_model(folder.write("m.yaml", text));
  };
  const arousal::Model bare = read(
      "format: 1\nkind: arousal\nterms: {const: 2, x*d: -0.25}\n"
      "provenance: {study: {people: 9}}");
  EXPECT_EQ(bare.felt_by({.head_height = 0}, {{2, 0, 0}, {}}), 1);
  for (const auto& [text, message] :
       {std::pair{"format: 2\nterms: {d: 1}", "later version"},
        {"kind: dynamics\nterms: {d: 1}", "kind = dynamics: must be arousal"},
        {"terms:\n  d*q: 1", "m.yaml:2: terms.d*q = 1: a term is"},
        {"terms: {d*x: 1, x*d: 2}", "given twice"},
        {"terms: {d: .nan}", "terms.d = .nan: must be a number"},
        {"terms: {}", "at least one term"},
        {"rang: 5\nterms: {d: 1}", "did you mean `range`?"}}) {
    EXPECT_THAT(([text = text, &read] { read(text); }), refuses_with(message));
  }
}

}  // namespace
}  // namespace berth::testing
