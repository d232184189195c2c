#include "berth/io/crowd_file.h"

#include "temporary_folder.h"

namespace berth::testing {
namespace {

class CrowdFile : public ::testing::Test {
 protected:
  std::vector<Track> read(const std::string& text, std::optional<double> frame_rate = {}) {
    return io::read_tracks(folder_.write("crowd.csv", text), frame_rate);
  }

  /// Person 7 walks from (1.5, 2) to (3.5, 2) in two seconds, and person 8 is seen once.
  void expect_the_two_people(const std::string& text, std::optional<double> frame_rate = {}) {
    SCOPED_TRACE(text);
    const std::vector<Track> tracks = read(text, frame_rate);
    ASSERT_EQ(tracks.size(), 2U);
    EXPECT_EQ(tracks[0].id, "7");
    EXPECT_TRUE(tracks[0].at(1).value().position == (Vec2{2.5, 2}));
    EXPECT_TRUE(tracks[1].at(0).value().position == (Vec2{0, -1}));
  }

  TemporaryFolder folder_;
};

TEST_F(CrowdFile, ReadsATableHoweverItWasSaved) {
  for (const char* text : {
           "t,id,x,y\n0,7,1.5,2\n0,8,0,-1\n2,7,3.5,2",
           "\xEF\xBB\xBFt,id,x,y\r\n0,7,1.5,2\r\n0,8,0,-1\r\n2,7,3.5,2\r\n",
           "t,id,x,y\r0,7,1.5,2\r0,8,0,-1\r2,7,3.5,2\r",
           "sep=;\nT;ID;X;Y\n0;7;1,5;2\n;;;\n0;8;0;-1\n2;7;3,5;2\n",
           "Plaza, "
           "Monday\n\ny\tnote\tx\tid\tt\n2\t\"a\nb\"\t3.5\t7\t2\n-1\t\t0\t8\t0\n2\t\t1.5\t7\t0\n",
           "\"t\", \"id\", \"x\", \"y\",\n 0 , \"7\" , 1.5 , "
           "2,\n\n0,8,0,-1,\n0,8,0,-1,\n2,7,3.5,2,\n",
       }) {
    expect_the_two_people(text);
  }
}

TEST_F(CrowdFile, ReadsUcyAndEthLayouts) {
  expect_the_two_people("10.0\t7.0\t1.5\t2\n10.0\t8.0\t0\t-1\n60.0\t7.0\t3.5\t2\n", 25);
  expect_the_two_people(
      "  7.8e+02  7.0e+00  1.5e+00  0.0e+00  2.0e+00  1 0 0\r\n  7.8e+02 8 0 0 -1 0 0 0\r\n  "
      "8.1e+02 7 3.5 0 2 1 0 0\r\n",
      15);
  expect_the_two_people("Plaza, Monday\n10;7;1,5;2\n# paused\n10;8;0;-1\n60;7;3,5;2\n", 25);
  expect_the_two_people("10\t\t7\t1.5 2\n10 8 0 -1\n\"60\"\t7\t3.5\t2\n", 25);
  expect_the_two_people("frame id x y\n10 7 1.5 2\n10 8 0 -1\n60 7 3.5 2\n", 25);
}

TEST_F(CrowdFile, RowsOfOneInstantGiveNoInfiniteSpeed) {
  const Person person = read("t,id,x,y\n0,a,1,2\n1e-320,a,1,2\n").at(0).at(0).value();
  EXPECT_TRUE(person.velocity == Vec2{});
}

TEST_F(CrowdFile, NamesTheCause) {
  for (const auto& [text, message] :
       {std::pair{"t,id,x,y\n0,a,1,2\n1,a,nan,2", "crowd.csv:3: x = \"nan\": must be a number"},
        {"t,id,x,y\n0,a,1", "crowd.csv:2: y = \"\""},
        {"t,id,x,y\n0,a,1,5,2,5", "crowd.csv:2: has 6 cells, but the header has 4"},
        {"t,id,x,y\n0,,1,2", "id = \"\": must not be empty"},
        {"t,id,x,y\n0,a,1,2\n0,a,5,2", "person \"a\" jumps"},
        {"t,id,x,y\n0,\"a,1,2\n1,b,1,2", "crowd.csv:2: a quotation mark is never closed"},
        {"time,id,x,y\n0,a,1,2", "a header with the columns t, id, x and y"},
        {"0 1 2 3", "needs crowd.frame_rate"},
        {"", "is empty"}}) {
    EXPECT_THAT(([this, text = text] { read(text); }), refuses_with(message));
  }
  EXPECT_THAT([this] { read("0 1 2 3\n0 1 2 3 4 5 6 7", 25); },
              refuses_with("csv:2: a crowd needs"));
  EXPECT_THAT([this] { read("t,id,x,y\n0,a,1,2", 25); }, refuses_with("takes no frame_rate"));
}

TEST(PublishedCrowds, ReadAsTheyAre) {
  const std::filesystem::path folder = BERTH_SHARED_DIR "/data/crowds";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << "no " << folder;
  EXPECT_EQ(io::read_tracks(folder / "students003.txt", 25).size(), 434U);
  EXPECT_EQ(io::read_tracks(folder / "zara01.txt", 25).size(), 148U);
  const Person first = io::read_tracks(folder / "eth.txt", 15).at(0).at(0).value();
  EXPECT_NEAR(first.position[1], 3.588, 1e-3);
  EXPECT_NEAR(first.velocity[0], 1.672, 1e-3);  // the file's own velocity column agrees
}

}  // namespace
}  // namespace berth::testing
