#include "berth/io/table.h"

#include <gmock/gmock.h>
#include <unistd.h>

#include <cmath>

#include "berth/io/text.h"
#include "table_reader.h"
#include "temporary_folder.h"

namespace berth::io {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsNan;
using testing::refuses_with;
using testing::TemporaryFolder;

constexpr std::array<Column, 2> kColumns{{{"t", "s"}, {"Value", "m"}}};
constexpr Range kRange{-1e9, 1e9};

/// The cells of both columns, row by row.
std::vector<double> numbers_in(LineReader lines, std::vector<std::string>* notes = nullptr) {
  TableReader table(std::move(lines), count_of_columns(kColumns));
  table.select(kColumns, "try again", notes);
  std::vector<double> numbers;
  while (table.next_row()) {
    numbers.push_back(table.number(0, kRange));
    numbers.push_back(table.number_or_nan(1, kRange));
  }
  return numbers;
}

std::vector<double> numbers_in(const std::string& text, std::vector<std::string>* notes = nullptr) {
  return numbers_in(LineReader("a.csv", {1}, text), notes);
}

std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

TEST(Table, StreamsAFileWhateverFallsOnTheEdgeOfABlock) {
  const TemporaryFolder folder;
  constexpr int kRows = 14'000;
  for (std::size_t shift = 0; shift < 12; ++shift) {
    std::string text = "\xEF\xBB\xBF" + std::string(shift, 'x') + "\r\nT;VALUE\r\n";
    for (int row = 0; row < kRows; ++row) text.append(std::to_string(row)).append(";0,5\r\n");
    TableReader table(LineReader(folder.write("long.csv", text), {1}), count_of_columns(kColumns));
    table.select(kColumns);
    int rows = 0;
    for (; table.next_row(); ++rows) {
      ASSERT_EQ(std::tuple(table.number(0, kRange), table.number(1, kRange), table.line()),
                std::tuple(rows, 0.5, rows + 3));
    }
    EXPECT_EQ(rows, kRows);
  }
}

TEST(Table, ReadsAPipe) {
  std::array<int, 2> ends{};
  ASSERT_EQ(pipe(ends.data()), 0);
  constexpr std::string_view kText = "t,value\n1,2\n";
  ASSERT_EQ(write(ends[1], kText.data(), kText.size()), std::ssize(kText));
  close(ends[1]);
  EXPECT_THAT(numbers_in(LineReader("/dev/fd/" + std::to_string(ends[0]), {1})), ElementsAre(1, 2));
  close(ends[0]);
}

TEST(Table, ReadsWhatSpreadsheetsAndLanguagesWrite) {
  for (const char* text : {
           "sep=;\nT;VALUE;\n0;1,5;\n;;\n2;-3;\n",                     // Excel
           "t,value\n0,\"1,5\"\n2,-3\n",                               // LibreOffice in German
           "t;value\n0;1,5\n2;\u22123\n",                              // and in Swedish
           "% t value\n   0.0e+00   1.5e+00\n   2.0e+00  -3.0e+00\n",  // MATLAB
           ",t,value\n0,0,1.5\n1,2,-3\n",                              // pandas
           "\"\";\"t\";\"value\"\n\"1\";0;1,5\n\"2\";2;-3\n",          // R's write.csv2
           "\"t\" \"value\"\n\"1\" 0 1.5\n\"2\" 2 -3\n",               // R's write.table
           "\"t\"\t\"value\"\n\"1\"\t0\t1.5\n\"2\"\t2\t-3\n",          // the same with tabs
           "# t value\n0.0e+00 1.5e+00\n2.0e+00 -3.0e+00\n",           // NumPy
           "# value t\n1.5\t0\n-3\t2\n",                               // the same with tabs
           "id,t,value,note\n#1,0,1.5,\n# so, on\n#2,2,-3\n",          // names that are no remarks
           "#t,value\n0,1.5\n# paused\n2,-3\n",                        // with a remark
           "t,value\n[sec],(m)\n0,1.5\n2,-3",                          // a row of units
           "T (s),Value [metres]\n0,1.5\n2,-3",                        // units in the names
           "t,value\n0,1.5\nt,value\n2,-3\n",                          // two files joined
           "Value,high\n3,4\n\"open\n\nvalue,t\n1.5,0\n-3,2\n",        // details above the header
           "t,note,value\n0,\"a,\n\nb\",1.5\n2,5\" wide,-3\n",         // quotes in a remark
       }) {
    EXPECT_THAT(numbers_in(text), ElementsAre(0, 1.5, 2, -3)) << text;
  }
}

TEST(Table, KnowsTheSpellingsOfAMissingValue) {
  for (const std::string cell : {"", "NA", "nan", "-nan", "n/a", "#N/A", "NULL", "None"})
    EXPECT_THAT(numbers_in("value,t\n" + cell + ",1\n"), ElementsAre(1, IsNan())) << cell;
}

TEST(Table, RefusesWhatItMightMisread) {
  for (const auto& [text, message] : {
           std::pair{"t\tvalue\n0.5\t1\n1\t1,234\n", "a.csv:3: Value = \"1,234\": line 2 has a"},
           {"t;value\n0,5;1\n1;1.234\n", "use one decimal mark"},
           {"t;value\n0;1.234,5\n", "without thousands separators"},
           {"t,value\n0,12\n1,\"1,234\"\n", "a.csv:3: the comma in a number may mark"},
           {"t,value\nms,m\n0,1\n", "a.csv:2: the unit of t is given as \"ms\"; it must be s"},
           {"t,value (cm)\n0,1\n", "a.csv:1: the unit of Value is given as \"cm\""},
           {",t,value\n0,1,2\nTotal,1,2\n\n", "a.csv:3: is a row of totals"},
           {"t,value\n0,1\n#REF!\n", "t = \"#REF!\""},
           {"t,value,T\n0,1,2\n", "more than one column is named t"},
           {"t,value[0]\n0,1\n", R"(has no column "Value" among "t", "value[0]"; try again)"},
           {"0,1.5\n", "has no header; try again"},
           {"t,value,note\n0,1.5,a\n1,2.", "a.csv:3: the last line is cut short"},
       }) {
    EXPECT_THAT([text = text] { numbers_in(text); }, refuses_with(message));
  }
}

TEST(Table, LeavesOutALastLineThatIsCutShortAndSaysSo) {
  std::vector<std::string> notes;
  EXPECT_THAT(numbers_in("t,value,note\n0,1,a\n1,2\n2,3", &notes), ElementsAre(0, 1, 1, 2, 2, 3));
  EXPECT_THAT(numbers_in("t,value,\n0,1,\n2,3", &notes), ElementsAre(0, 1, 2, 3));
  EXPECT_THAT(numbers_in("t,value,note\n0,1.5,a\n1,2.", &notes), ElementsAre(0, 1.5));
  EXPECT_THAT(notes, ElementsAre(HasSubstr("last line of a.csv is cut short")));
}

TEST(Table, RefusesPastItsLimits) {
  const TemporaryFolder folder;
  const auto reading = [&](const std::string& text, FileLimits limits) {
    return [limits, path = folder.write("a.csv", text)] { numbers_in(LineReader(path, limits)); };
  };
  const std::string header = "t,value\n";
  const std::string long_line(kLongestLine + 1, '1');
  EXPECT_THAT(reading(long_line, {1}), refuses_with("larger than the limit of 1 MiB"));
  EXPECT_THAT(reading(header + long_line, {2}), refuses_with("a.csv:2: is longer than the limit"));
  EXPECT_THAT(reading(header + "0,1\n0,1\n", {1, 2}), refuses_with("the limit of 2 lines"));
  // The lines are counted before a cell is looked at.
  EXPECT_THAT(reading(header + repeated("0,x\n", 50'000), {1, 50'000}),
              refuses_with("the limit of 50000 lines"));
  EXPECT_THAT(reading(repeated("a,", kMostColumns - 1) + "t,value\n1,2\n", {1}),
              refuses_with("the limit of 16384 columns"));
  EXPECT_THAT(reading(header + "0,\"" + repeated(std::string(999, 'x') + "\n", 1100) + "\"", {2}),
              refuses_with("a.csv:2: a quotation mark is never closed"));
  EXPECT_THAT(reading(std::string("PK\3\4\0", 5), {1}), refuses_with("a workbook"));
}

TEST(Table, KeepsTextAsTextForASpreadsheet) {
  EXPECT_EQ(text_cell("=1+1"), "'=1+1");
  EXPECT_EQ(text_cell("-0.5"), "-0.5");
  EXPECT_EQ(text_cell("a,\"b\""), "\"a,\"\"b\"\"\"");
}

TEST(Text, AnExcerptEndsBetweenCharacters) {
  EXPECT_EQ(excerpt("a" + repeated("µ", 40)), "a" + repeated("µ", 29) + "...");
}

}  // namespace
}  // namespace berth::io
