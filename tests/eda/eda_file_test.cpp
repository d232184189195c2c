#include "berth/io/eda_file.h"

#include "temporary_folder.h"

namespace berth::io {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Pointwise;
using testing::refuses_with;

EdaFile read(const std::string& text, const EdaFileOptions& options = {}) {
  const testing::TemporaryFolder folder;
  return read_eda(folder.write("skin.txt", text), options);
}

void expect_samples(const EdaFile& file, const std::vector<double>& times = {0, 0.25, 0.5},
                    const std::vector<double>& conductance = {2, 2.5, 4}) {
  EXPECT_THAT(file.recording.times, Pointwise(DoubleNear(1e-6), times));
  EXPECT_THAT(file.recording.conductance, Pointwise(DoubleNear(1e-9), conductance));
}

void expect_refusal(const std::string& text, const std::string& reason,
                    const EdaFileOptions& options = {}) {
  EXPECT_THAT([&] { return read(text, options); }, refuses_with(reason));
}

std::string opensignals(const std::string& devices, const std::string& rows) {
  return "# OpenSignals Text File Format\n# {" + devices + "}\n# EndOfHeader\n" + rows;
}

std::string device(const std::string& name, const std::string& settings) {
  return '"' + name + R"(": {"sampling rate": 4, "date": "2024-3-1", "time": "9:5:1.5",)" +
         R"("column": ["nSeq", "DI", "A1", "A2"], "label": ["chest", "hand"], )" + settings + "}";
}

TEST(EdaFile, AVoltageIsNotTakenForConductance) {
  expect_refusal("t,GSR (V)\n0,2\n0.25,2.5\n", "is a voltage");
}

TEST(EdaFile, TablesReadAlikeHoweverTheyAreSaved) {
  for (const char* text : {
           "t,eda\n0,2\n0.25,2.5\n0.5,4\n",
           "\xEF\xBB\xBF\"GSR (µS)\";\"Time (s)\"\r\n2;0\r\n;\r\n2,5;0,25\r\n4;0,5",
           "EDA of subject 3\n\ntime_ms\tEDA\tnote\n1000\t2\tstart, sit\n1250\t2.5\n1500\t4\n",
           "time,eda,eda_tonic\nms,mS,mS\n0,0.002,1\n250,0.0025,1\n500,0.004,1\n",
           "seconds,Skin resistance [kΩ]\n0,500\n0.25,400\n0.5,250\n",
           "T,GSR (\u039cS)\ns,-\n0,2\n0.25,2.5\n0.5,4\n",
           "t,Subject's EDA\n0,2\n0.25,2.5\n0.5,4\n",
           "t,gsr_ohm\n0,5e5\n0.25,4e5\n0.5,2.5e5\n",
           "unix_timestamp,eda\n1700000000000000,2\n1700000000250000,2.5\n1700000000500000,4\n",
           "time,sc\n23:59:59.75,2\n00:00:00,2.5\n00:00:00.25,4\n",
           "0\t2\t0\n0.25\t2.5\t1\n0.5\t4\t0\n",
           "EDA export\n  0   2\n  0,25   2,5\n\n  0,5   4\n",
           "EDA export\n0,2\n0.25,2.5\n0.5,4\n",
           "EDA study, day 1\n0\t2\tstart\n0.25\t2.5\n0.5\t4\n",
           "EDA over time\n0\t2\t0\n0.25\t2.5\t0\n0.5\t4\t0\n",
           "Start time,End time\n10:00,11:00\nEDA,time\n2,0\n2.5,0.25\n4,0.5\n",
           "time_ms,eda\n-,uS\n0,2\n250,2.5\n500,4\n",
           "Time Ms,Eda U S\n0,2\n250,2.5\n500,4\n",
           "Subject\t3\nRate\t4\n\n0\t2\n0.25\t2.5\n0.5\t4\n",
           "# eda t\n2 0\n2.5 0.25\n4 0.5\n",
           "0.0, 2\n0.25, 2.5\n0.5, 4\n",
       }) {
    SCOPED_TRACE(text);
    expect_samples(read(text));
  }
}

TEST(EdaFile, OptionsSupplyWhatTheFileLacks) {
  expect_samples(read("t,a,b\n0,1,500\n0.25,1,400\n0.5,1,250\n", {.column = "B", .unit = "kOhm"}));
  expect_samples(read("EDA\n2\n2.5\n4\n", {.rate = 4}));
  expect_samples(read("EDA\n2,0\n2,5\n4,0\n", {.rate = 4}));
  expect_samples(read("2,0\n2,5\n4,0\n", {.column = "1", .rate = 4}));
  expect_samples(read("t,palm (kOhm)\n0,500\n0.25,400\n0.5,250\n", {.column = "palm"}));
  expect_samples(read("2\n2.5\n4\n", {.rate = 4}));
  expect_samples(read("0 9 2\n0.25 9 2.5\n0.5 9 4\n", {.column = "3"}));
  expect_samples(read("time,eda\n1/2/24 9:00,2\n1/2/24 9:00,2.5\n1/2/24 9:00,4\n", {.rate = 4}));
}

TEST(EdaFile, MissingValuesKeepTheirPlaceInTime) {
  const std::string text = "t,eda\n7,NaN\n7.25,2\n7.5,\n7.75,NA\n8,4\n8.";
  for (const EdaFile& file : {read(text), read(text, {.rate = 4})}) {
    expect_samples(file, {0.25, 1}, {2, 4});
    EXPECT_EQ(file.start_time, 7);
    EXPECT_THAT(file.notes, ElementsAre(HasSubstr("no unit"), HasSubstr("cut short"),
                                        HasSubstr("no value: 3")));
  }
}

TEST(EdaFile, AQuotedEmptyCellIsASampleButAnEmptyLineIsNot) {
  expect_samples(read("eda\n2\n\"\"\n\n4\n", {.rate = 4}), {0, 0.5}, {2, 4});
}

TEST(EdaFile, DatesGiveUnixTime) {
  for (const std::string zone : {"Z", "+00:00", " UTC", ""}) {
    const EdaFile file = read("timestamp,eda\n2024-02-29T23:59:59.75" + zone +
                              ",2\n2024-03-01 01:00:00+01,2.5\n2024/02/29 18:30:00.25-0530,4\n");
    expect_samples(file);
    EXPECT_EQ(file.start_time, 1709251199.75);
  }
}

TEST(EdaFile, ATimeMayHaveAnyNumberOfDecimals) {
  expect_samples(
      read("t,eda\n9:00:00,2\n9:00:00.25" + std::string(400, '0') + ",2.5\n9:00:00.5,4\n"));
}

TEST(EdaFile, ReadsShimmerConsensys) {
  const EdaFile both = read(
      "\"sep=\t\"\nS_1_Timestamp_Unix_CAL\tS_1_GSR_Range_CAL\tS_1_GSR_Skin_Conductance_CAL\t"
      "S_1_GSR_Skin_Resistance_CAL\t\nms\tno_units\tuS\tkOhms\t\n1.7E12\t2\t2\t1\t\n"
      "1.70000000025E12\t2\t2.5\t1\t\n1.7000000005E12\t2\t4\t1\t\n");
  expect_samples(both);
  EXPECT_EQ(both.device, "Shimmer Consensys");
  EXPECT_DOUBLE_EQ(both.start_time, 1.7e9);
  expect_samples(
      read("\"sep=,\"\nS_1_TimestampSync_FormattedUnix_CAL,S_1_GSR_CAL,\nyyyy/mm/dd "
           "hh:mm:ss.000,kOhms,\n"
           "2024/03/01 10:00:00.000,500,\n2024/03/01 10:00:00.250,400,\n2024/03/01 "
           "10:00:00.500,250,\n"));
}

TEST(EdaFile, ReadsEmpaticaE4) {
  for (const char* text :
       {"1709251200.000000\n4.000000\n2\n2.5\n4\n",
        "1709251200,00\r\n4,00\r\n2,0\r\n2,5\r\n4,0\r\n", "1709251200,\n4,\n2,\n2.5,\n4,\n",
        "2024-03-01 00:00:00\n4.0\n2\n2.5\n4\n"}) {
    const EdaFile file = read(text);
    expect_samples(file);
    EXPECT_EQ(file.start_time, 1709251200);
  }
  const testing::TemporaryFolder folder;
  EXPECT_THAT([&] { return read_eda(folder.write("TEMP.csv", "1709251200\n4\n31\n31\n")); },
              refuses_with("EDA.csv"));
}

TEST(EdaFile, ConvertsOpenSignalsCountsAndFindsLostRows) {
  const std::string eda = R"("sensor": ["ECG", "EDA"], )";
  const EdaFile bitalino = read(
      opensignals(device("a", eda + R"("device": "bitalino_rev", "resolution": [4, 1, 6, 10])"),
                  "14\t0\t9\t256\t\n15\t0\t9\t1023\t\n0\t0\t9\t\t\n2\t0\t9\t512\t\n"));
  expect_samples(bitalino, {0, 1}, {256 * 3.3 / 1024 / 0.132, 512 * 3.3 / 1024 / 0.132});
  EXPECT_EQ(bitalino.start_time, 1709251200 + 9 * 3600 + 301.5);
  EXPECT_THAT(bitalino.notes,
              ElementsAre(HasSubstr("no value: 1"), HasSubstr("top of the sensor's range: 1")));

  const std::string rows = "0\t0\t9\t512\n1\t0\t9\t768\n";
  const auto expect_read_as = [&](const std::string& settings, double first, double second) {
    expect_samples(read(opensignals(device("a", eda + settings), rows)), {0, 0.25},
                   {first, second});
  };
  expect_read_as(R"("device": "biosignalsplux", "resolution": [16, 16])", 512 * 3.0 / 65536 / 0.12,
                 768 * 3.0 / 65536 / 0.12);
  expect_read_as(R"("device": "bitalino", "resolution": [10, 10])", 2, 4);
  expect_read_as(R"("convertedValues": 1, "resolution": [16, 16])", 512, 768);
}

TEST(EdaFile, FindsTheOpenSignalsChannelAmongDevices) {
  const std::string raw = R"("sensor": ["RAW", "RAW"], "convertedValues": 1, "position": )";
  const std::string text = opensignals(device("b", raw + "1") + ", " + device("a", raw + "0"),
                                       "0\t0\t1\t1\t0\t0\t1\t2\n1\t0\t1\t1\t1\t0\t1\t4\n");
  expect_refusal(text, R"(0 channels have an EDA sensor; choose with --column from "a/A1")");
  expect_refusal(text, "2 channels are named hand", {.column = "hand"});
  expect_samples(read(text, {.column = "b/A2"}), {0, 0.25}, {2, 4});
}

TEST(EdaFile, RefusesWhatItCouldOnlyGuess) {
  expect_refusal("", "holds no samples");
  expect_refusal("t,eda\n", "fewer than 2 samples");
  expect_refusal("t,a\n0,1\n1,2\n", R"(choose with --column from "t", "a")");
  expect_refusal("t,eda\n0,1\n1,2\n", R"(no column is named "x")", {.column = "x"});
  expect_refusal("t,eda_left,eda_right\n0,1,1\n1,2,2\n", "several columns");
  expect_refusal("eda\n1\n2\n", "--rate");
  expect_refusal("5,12\n5,13\n", "one number or two", {.rate = 4});
  expect_refusal("t,resistance\n0,1\n1,2\n", "--unit");
  expect_refusal("t,gsr\nms,mV\n0,1\n1,2\n", "known unit");
  expect_refusal("t,eda\n0,1\n250,1\n500,1\n", "time_ms");
  expect_refusal("t,eda\n45352.5,1\n45352.500001,1\n", "has over 100000 samples a second");
  expect_refusal(",0,1\n0,0.0,2\n1,0.25,2\n", "skin.txt:1: time = \"\"");
  expect_refusal("3\n0;2\n0.25;2\n", "has 2 cells, but the first row has 1", {.rate = 4});
  expect_refusal(opensignals(device("a", R"("sensor": ["EDA"], "resolution": [2000])"), "0\t1\n"),
                 "resolution = 2000");
  expect_refusal("t,eda\n3,1\n3,1\n", "times are the same");
  expect_refusal("unix,eda\n1.67914E+12,1\n1.67914E+12,1\n1.67915E+12,1\n", "a spreadsheet rounds");
  expect_refusal("#REF!\t2\n0.25\t2\n0.5\t2\n", "skin.txt:1: time = \"#REF!\"");
  expect_refusal("t,eda\n0,1\n9,1\n1,1\n", "skin.txt:4: t = \"1\": is 8 s before");
  expect_refusal("t,eda\n0,1\n1,high\n", "skin.txt:3: eda = \"high\"");
  expect_refusal("time,eda\n01/02/2024 10:00:00,1\n", "must be like 2024-03-01");
  expect_refusal("time,eda\n2023-02-29 10:00:00,1\n", "must be like 2024-03-01");
  expect_refusal(opensignals("\"a\": [", "0\t1\n"), "OpenSignals header");
  expect_refusal("eda\n1\n2\n", "rate = 0", {.rate = 0});
  expect_refusal("eda\n1\n2\n", "unit = \"volt\"", {.unit = "volt", .rate = 4});
}

TEST(EdaFile, WritesSixDecimals) {
  eda::Decomposition result;
  result.times = {0, 86400.00390625};
  result.conductance = {9.9999996, 1e30};
  result.tonic = {0.000001, 5};
  result.phasic = {-1e-9, 0};
  result.activation = {-0.0123456, 0};
  result.usable = {true, false};
  EXPECT_EQ(eda_csv(result),
            "t,conductance,tonic,phasic,activation,contact\n"
            "0.000000,10.000000,0.000001,0.000000,-0.012346,1\n"
            "86400.003906,1e+30,5.000000,0.000000,0.000000,0\n");
}

}  // namespace
}  // namespace berth::io
