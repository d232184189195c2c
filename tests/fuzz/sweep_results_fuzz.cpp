// The results.csv that a sweep finds when it resumes and, after a form feed, its results.pending.
#include <algorithm>

#include "berth/io/input_error.h"
#include "harness.h"
#include "sweep/results_folder.h"

namespace berth::fuzz {

void try_input(std::string_view bytes) {
  static const sweep::Design kDesign{
      .file = "sweep.yaml",
      .parameters = {{.key = "scenario", .place = "", .labels = {"a.yaml"}, .stride = 2},
                     {.key = "goal.position", .place = "", .labels = {"[2, 0]", "[3, 0]"}}},
      .settings = 2,
      .seeds = {.count = 3, .listed = {}}};
  const sweep::Fingerprint fingerprint;
  const std::size_t split = std::min(bytes.find('\f'), bytes.size());
  write_file("fingerprint.txt", fingerprint.text());
  write_file("results.csv", bytes.substr(0, split));
  write_file("results.pending", bytes.substr(std::min(split + 1, bytes.size())));

  const std::size_t found = sweep::find_finished_rows(".", kDesign, fingerprint).count();
  sweep::ResultsFolder folder(".", kDesign, fingerprint, false);
  for (std::size_t run = 0; run < kDesign.runs(); ++run) {
    if (!folder.finished().has(run)) folder.add(line_of(kDesign, sweep::error_row(run, "new")));
  }
  std::size_t rows = 0;
  std::size_t kept = 0;
  try {
    folder.read_rows([&](const sweep::Row& row) {
      ++rows;
      if (row.error != "new") ++kept;
    });
  } catch (const io::InputError&) {
    expect(false, "a table that was resumed can be read");
  }
  expect(rows == kDesign.runs(), "each run ends with one row");
  expect(kept == found || bytes.find("new") != std::string_view::npos, "no stored row is lost");
}

}  // namespace berth::fuzz
