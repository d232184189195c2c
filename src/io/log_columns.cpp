#include "log_columns.h"

#include <algorithm>
#include <array>

#include "berth/io/input_error.h"
#include "berth/io/text.h"
#include "eda_names.h"

namespace berth::io {
namespace {

using Files = std::vector<const LogFile*>;

constexpr FileLimits kLimits{2048, 10'000'000};
constexpr std::array kTimeNames{
    "t",       "time",   "timestamp", "time_s",       "time_us", "timeus", "time_usec",
    "time_ms", "timems", "time_ns",   "time_boot_ms", "stamp",   "%time",  "__time"};
constexpr std::array kYawNames{"yaw", "heading"};

std::string_view without_stem(const std::filesystem::path& path, std::string_view column) {
  const std::string qualifier = path.stem().string() + ":";
  return column.starts_with(qualifier) ? column.substr(qualifier.size()) : column;
}

bool has_column(const LogFile& file, std::string_view column) {
  return file.table->has(without_stem(file.path, column));
}

HeaderScore header_score(const std::filesystem::path& path, const LogColumns& columns) {
  std::vector<std::string_view> wanted{without_stem(path, columns.time),
                                       without_stem(path, columns.yaw)};
  wanted.insert(wanted.end(), kTimeNames.begin(), kTimeNames.end());
  for (const auto* names : {&columns.position, &columns.velocity, &columns.input}) {
    for (const std::string& name : *names) wanted.push_back(without_stem(path, name));
  }
  return count_of_names(std::move(wanted));
}

Files files_with(std::span<const LogFile> files, std::string_view column) {
  Files found;
  for (const LogFile& file : files) {
    if (has_column(file, column)) found.push_back(&file);
  }
  return found;
}

std::string contents_of(const LogFile& file) {
  const Names names = file.table->names();
  return file.path.string() + (names.empty() ? " has no header" : " has " + listed(names));
}

/// A file that alone has one of the columns, or null.
const LogFile* only_home(std::span<const LogFile> files, const std::vector<std::string>& columns) {
  for (const std::string& column : columns) {
    if (const Files found = files_with(files, column); found.size() == 1) return found[0];
  }
  return nullptr;
}

/// Setpoints often have the same names as the measurements. Such a column is taken from the file
/// of its `own` kind, or else from the one that is not of the `other` kind.
const LogFile* find_file(std::span<const LogFile> files, const std::string& column,
                         const LogFile* own, const LogFile* other) {
  Files found = files_with(files, column);
  if (found.empty()) {
    std::string message = "there is no column \"" + excerpt(column) + "\"";
    for (const LogFile& file : files) message.append("\n  ").append(contents_of(file));
    throw InputError(message);
  }
  if (std::find(found.begin(), found.end(), own) != found.end()) return own;
  if (found.size() > 1) std::erase(found, other);
  if (found.size() == 1) return found[0];
  throw InputError("both " + found[0]->path.string() + " and " + found[1]->path.string() +
                   " have a column " + column + ": write it as " + found[0]->path.stem().string() +
                   ":" + column);
}

void add_usual_yaw(std::span<const LogFile> files, const LogFile* measured,
                   std::vector<LogColumn>& found) {
  Files in_turn{measured};
  for (const LogFile& file : files) in_turn.push_back(&file);
  for (const LogFile* file : in_turn) {
    for (const char* usual : kYawNames) {
      if (has_column(*file, usual)) {
        found.push_back({Quantity::yaw, file, usual});
        return;
      }
    }
  }
}

}  // namespace

LogFile open_log(const std::filesystem::path& path, const LogColumns& columns) {
  return {path,
          std::make_unique<TableReader>(LineReader(path, kLimits), header_score(path, columns))};
}

bool has_every_column(const LogFile& file, const LogColumns& columns) {
  const auto has_all = [&](const std::vector<std::string>& names) {
    return std::all_of(names.begin(), names.end(),
                       [&](const std::string& name) { return has_column(file, name); });
  };
  return has_all(columns.position) && has_all(columns.velocity) && has_all(columns.input);
}

std::vector<LogColumn> find_columns(std::span<const LogFile> files, const LogColumns& columns) {
  const LogFile* commanded = only_home(files, columns.input);
  const LogFile* measured = only_home(files, columns.velocity);
  if (measured == nullptr) measured = only_home(files, columns.position);

  std::vector<LogColumn> found;
  const auto add = [&](Quantity quantity, const std::string& column) {
    const LogFile* file = quantity == Quantity::input
                              ? find_file(files, column, commanded, measured)
                              : find_file(files, column, measured, commanded);
    const std::string name(without_stem(file->path, column));
    const Names names = file->table->names();
    if (std::any_of(found.begin(), found.end(), [&](const LogColumn& earlier) {
          return earlier.file == file && find_name(names, earlier.name) == find_name(names, name);
        })) {
      throw InputError(file->path.string() + ": column " + name + " is given twice");
    }
    found.push_back({quantity, file, name});
  };
  for (const std::string& column : columns.position) add(Quantity::position, column);
  for (const std::string& column : columns.velocity) add(Quantity::velocity, column);
  for (const std::string& column : columns.input) add(Quantity::input, column);
  if (columns.with_yaw && !columns.yaw.empty()) {
    add(Quantity::yaw, columns.yaw);
  } else if (columns.with_yaw && !found.empty()) {
    add_usual_yaw(files, found[0].file, found);
  }
  return found;
}

std::string find_time_column(const LogFile& file, const LogColumns& columns) {
  if (has_column(file, columns.time)) return std::string(without_stem(file.path, columns.time));
  for (const char* usual : kTimeNames) {
    const std::optional<std::size_t> place = find_name(file.table->names(), usual);
    if (!place || !columns.time.empty()) continue;
    const std::string& name = file.table->names()[*place];
    if (seconds_per_unit_in(unit_after(usual, name).value_or("s"))) return name;  // not "T (°C)"
  }
  throw InputError((columns.time.empty() ? "there is no column of times; name it with --time"
                                         : "there is no column \"" + excerpt(columns.time) + "\"") +
                   "\n  " + contents_of(file));
}

}  // namespace berth::io
