#include "results_folder.h"

#include <array>
#include <thread>

#include "berth/io/input_error.h"
#include "berth/io/output.h"
#include "berth/io/text.h"

namespace berth::sweep {
namespace {

namespace fs = std::filesystem;

constexpr const char* kTable = "results.csv";
constexpr const char* kEarlyRows = "results.pending";
constexpr const char* kFingerprint = "fingerprint.txt";
constexpr std::size_t kMostFingerprintMebibytes = 256;
// The ranks of an mpirun that was killed take a moment to follow it.
constexpr std::chrono::seconds kLockPatience{3};
constexpr std::chrono::milliseconds kLockPause{20};

[[noreturn]] void refuse(const fs::path& folder, const std::string& reason) {
  throw io::InputError("--out " + folder.string() + ": " + reason +
                       ". Choose another folder, or discard these results with --overwrite.");
}

bool has_content(const fs::path& path) { return exists(path) && !is_empty(path); }

/// Whether there is anything to lose: more than a header that this program wrote.
bool holds_results(const fs::path& folder, const Design& design) {
  if (has_content(folder / kEarlyRows)) return true;
  if (!has_content(folder / kTable)) return false;
  if (!exists(folder / kFingerprint)) return true;
  std::size_t lines = 0;
  const std::uintmax_t bytes =
      io::read_whole_lines(folder / kTable, [&](std::string_view) { ++lines; });
  return lines > 1 || file_size(folder / kTable) - bytes > header_line(design).size();
}

[[noreturn]] void refuse_change(const fs::path& folder, std::size_t line) {
  throw io::InputError(
      (folder / kTable).string() + " has been changed at line " + std::to_string(line) +
      " since the sweep wrote it, perhaps by a spreadsheet, which can round numbers. Put back the "
      "original, or move it away to fly its runs again.");
}

std::uintmax_t read_table(const fs::path& folder, const Design& design,
                          const std::function<void(const Row&)>& read_row) {
  const std::string header = header_line(design);
  std::size_t number = 0;
  std::size_t next_run = 0;
  const std::uintmax_t bytes = io::read_whole_lines(folder / kTable, [&](std::string_view line) {
    if (++number == 1) {
      if (line != header) refuse_change(folder, number);
    } else if (!line.empty()) {
      const std::optional<Row> row = parse_line(design, line);
      if (!row || row->run != next_run++) refuse_change(folder, number);
      read_row(*row);
    }
  });
  // Saved as UTF-16, or with a lone CR after each row, it would pass for a line that was cut short.
  if (number == 0 && exists(folder / kTable) && file_size(folder / kTable) > header.size() + 1) {
    refuse_change(folder, 1);
  }
  return bytes;
}

fs::path table_in(const fs::path& folder) {
  create_directories(folder);
  return folder / kTable;
}

void expect_same_sweep(const fs::path& folder, const Fingerprint& fingerprint) {
  if (!exists(folder / kFingerprint)) {
    refuse(folder, std::string("it holds results with no ") + kFingerprint + " to say whose");
  }
  const std::string difference =
      fingerprint.difference_from(io::read_text(folder / kFingerprint, kMostFingerprintMebibytes));
  if (!difference.empty()) {
    refuse(folder, difference + " has changed since the results there were flown");
  }
}

}  // namespace

FinishedRows find_finished_rows(const fs::path& folder, const Design& design,
                                const Fingerprint& fingerprint) {
  FinishedRows rows;
  if (!holds_results(folder, design)) return rows;
  expect_same_sweep(folder, fingerprint);
  rows.table_bytes = read_table(folder, design, [&](const Row&) { ++rows.in_order; });
  rows.early_bytes = io::read_whole_lines(folder / kEarlyRows, [&](std::string_view line) {
    const std::optional<Row> row = parse_line(design, line);
    if (row && row->run >= rows.in_order) rows.early.emplace(row->run, line);
  });
  return rows;
}

ResultsFolder::ResultsFolder(fs::path folder, const Design& design, const Fingerprint& fingerprint,
                             bool overwrite)
    : folder_(std::move(folder)), design_(design), table_(table_in(folder_)) {
  lock();
  if (!overwrite) finished_ = find_finished_rows(folder_, design, fingerprint);
  early_.emplace(folder_ / kEarlyRows).truncate(finished_.early_bytes);
  if (file_size(folder_ / kTable) != finished_.table_bytes) table_.truncate(finished_.table_bytes);
  if (finished_.count() == 0) start_afresh(fingerprint);
  if (is_empty(folder_ / kTable)) table_.append(header_line(design) + "\n");
  move_early_rows();
}

void ResultsFolder::add(const std::string& line) {
  const std::size_t run = parse_line(design_, line).value().run;
  if (run == finished_.in_order) {
    table_.append(line + "\n");
    ++finished_.in_order;
    move_early_rows();
  } else {
    early_->append(line + "\n");
    finished_.early.emplace(run, line);
  }
}

void ResultsFolder::complete() {
  table_.flush_to_disk();
  early_.reset();
  remove(folder_ / kEarlyRows);
}

void ResultsFolder::read_rows(const std::function<void(const Row&)>& read_row) const {
  std::size_t count = 0;
  read_table(folder_, design_, [&](const Row& row) {
    read_row(row);
    ++count;
  });
  if (count != finished_.in_order) {
    throw std::runtime_error((folder_ / kTable).string() +
                             " was replaced while the sweep ran; run it again to fill the gap");
  }
}

void ResultsFolder::lock() {
  const auto give_up = std::chrono::steady_clock::now() + kLockPatience;
  while (!table_.try_lock()) {
    if (std::chrono::steady_clock::now() > give_up) {
      throw io::InputError("--out " + folder_.string() + ": another sweep is running there");
    }
    std::this_thread::sleep_for(kLockPause);
  }
}

// Old rows must be gone for good before the fingerprint says that what is there is this sweep's.
void ResultsFolder::start_afresh(const Fingerprint& fingerprint) {
  early_->flush_to_disk();
  table_.flush_to_disk();
  if (exists(folder_ / kFingerprint)) {
    for (const char* name : {"summary.json", "report.html"}) remove(folder_ / name);
  }
  io::write_files(folder_, std::array{io::OutputFile{kFingerprint, fingerprint.text()}});
}

void ResultsFolder::move_early_rows() {
  std::map<std::size_t, std::string>& early = finished_.early;
  while (!early.empty() && early.begin()->first == finished_.in_order) {
    table_.append(early.begin()->second + "\n");
    early.erase(early.begin());
    ++finished_.in_order;
  }
}

}  // namespace berth::sweep
