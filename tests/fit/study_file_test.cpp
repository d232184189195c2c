#include "berth/io/study_file.h"

#include "berth/io/table.h"
#include "temporary_folder.h"

namespace berth::io {
namespace {

using testing::refuses_with;

const std::string kHeader = "subject,t,x,y,z,vx,vy,vz,arousal\n";

class StudyFile : public ::testing::Test {
 protected:
  [[nodiscard]] fit::Study read(const std::string& text, const std::string& name = "s.csv") const {
    return read_study(std::array{folder_.write(name, text)});
  }

  testing::TemporaryFolder folder_;
};

TEST_F(StudyFile, SortsRowsAndKeepsEmptyCellsApart) {
  const fit::Study study = read(
      "\xEF\xBB\xBFMy study\r\nT;Subject;X;Y;Z;VX;VY;VZ;Arousal\r\n"
      "0,2;=a;1;2;3;4;5;6,5;\r\n0;b;;;;;;;1\r\n\r\n0,1;=a;;;;;;;0,25\r\n");
  EXPECT_FALSE(study.synthetic);
  EXPECT_EQ(study_csv(study), kHeader + text_cell("=a") + ",0.1,,,,,,,0.2500\n" + text_cell("=a") +
                                  ",0.2,1.000,2.000,3.000,4.000,5.000,6.500,\nb,0,,,,,,,1.0000\n");
}

TEST_F(StudyFile, KeepsNamesakesInOtherFilesApart) {
  const std::string text = kHeader + "synthetic-01,0,,,,,,,1\n";
  const std::array paths{folder_.write("a.csv", text), folder_.write("b.csv", text)};
  const fit::Study study = read_study(paths);
  EXPECT_TRUE(study.synthetic);
  EXPECT_EQ(study.subjects.at(1).name, "synthetic-01 (2)");
  EXPECT_THAT(
      [&] {
        return read_study(std::array{paths[0], paths[0]});
      },
      refuses_with("is given twice"));
}

TEST_F(StudyFile, NamesWhatIsWrongWithATable) {
  for (const auto& bad : std::vector<std::pair<std::string, std::string>>{
           {"t,x\n1,2\n", "has the columns"},
           {kHeader, "has no rows"},
           {kHeader + "a,0,1,2,,4,5,6,1\n", "s.csv:2: z = \"\": the robot's six cells"},
           {kHeader + "a,0,,,,,,,high\n", "arousal = \"high\""},
           {kHeader + "a,0,,,,,,,1\nTotal,0,,,,,,,1\n", "s.csv:3: is a row of totals"},
           {kHeader + ",0,,,,,,,1\n", "must name the subject"},
           {kHeader + "a,3,,,,,,,1\na,3,,,,,,,2\n", "two rows at t = 3"}}) {
    EXPECT_THAT([&] { return read(bad.first); }, refuses_with(bad.second));
  }
}

TEST_F(StudyFile, AManifestPutsTheLogOnTheRecordingsClock) {
  std::string recording = "t,eda\n";
  for (int i = 0; i < 400; ++i)
    recording += text_of(5000 + i / 10.0) + "," + text_of(4 + 0.1 * std::sin(i / 20.0)) + "\n";
  folder_.write("eda.csv", recording);
  folder_.write("log.csv", "t,x,y,z\n0,0,0,2\n10,10,0,2\n20,20,0,2\n");
  const std::string entry =
      "subjects:\n- name: a\n  recording: eda.csv\n  robot: log.csv\n"
      "  person: {position: [1, 0], head_height: 1.5, heading: 0}\n";
  const fit::Study study = read(entry + "  clock_offset: 5010\n", "m.yaml");
  const std::vector<fit::Observation>& rows = study.subjects.at(0).rows;
  EXPECT_FALSE(rows.at(90).has_robot());
  EXPECT_LT(norm(rows.at(150).position - Vec<float, 3>{4, 0, 0.5}), 1e-4);
  EXPECT_NEAR(rows.at(150).velocity[0], 1, 1e-4);
  EXPECT_THAT([&] { return read(entry, "m.yaml"); },
              refuses_with("recording from 5000.0 to 5039.9 s"));
  EXPECT_THAT([&] { return read(entry + "  clock_ofset: 1\n", "m.yaml"); },
              refuses_with("did you mean `clock_offset`"));
  EXPECT_THAT([&] { return read(entry, "m.yaml"); }, refuses_with("clock_offset is 5000.0"));
  folder_.write("log.csv", "t,x,y,z\n0,0,0,-2\n10,10,0,-2\n20,20,0,0\n");
  EXPECT_THAT([&] { return read(entry + "  clock_offset: 5010\n", "m.yaml"); },
              refuses_with("z must be up"));
}

}  // namespace
}  // namespace berth::io
