#include <algorithm>
#include <set>
#include <utility>

#include "berth/io/input_snapshot.h"
#include "berth/io/text.h"
#include "berth/io/yaml.h"
#include "berth/sweep/design.h"
#include "spacing.h"

namespace berth::sweep {
namespace {

using io::Yaml;
using Entries = std::vector<std::pair<std::string, Yaml>>;

constexpr int kFormat = 1;
constexpr std::size_t kMostKeys = 64;
constexpr std::size_t kMostSettings = 1'000'000;
constexpr std::size_t kMostValues = 5'000'000;  // of all the keys together
constexpr std::size_t kMostRuns = 100'000'000;
constexpr Range kSeedRange{0, 9e15};
constexpr Range kEndRange{-1e15, 1e15};

/// A map is one, unless it is empty or a range.
bool is_group_of_keys(const Yaml& value) {
  const Entries entries = value.is_map() ? value.entries() : Entries{};
  return !entries.empty() && std::none_of(entries.begin(), entries.end(), [](const auto& entry) {
    return entry.first == "from" || entry.first == "to" || entry.first == "count";
  });
}

[[noreturn]] void reject_extra_key(const Yaml& where) {
  where.reject("a sweep may set at most " + std::to_string(kMostKeys) + " keys");
}

/// Nested keys, joined by dots.
Entries flattened(const Yaml& block, const std::string& prefix = "") {
  Entries flat;
  for (const auto& [key, value] : block.entries()) {
    const Entries inner = is_group_of_keys(value) ? flattened(value, prefix + key + ".")
                                                  : Entries{{prefix + key, value}};
    flat.insert(flat.end(), inner.begin(), inner.end());
    if (flat.size() > kMostKeys + 1) reject_extra_key(value);  // `seed` may be one more
  }
  return flat;
}

/// `extra` is a key that the caller reads.
Interval read_interval(const Yaml& value, std::string_view extra = {}) {
  if (value.is_list() && value.items().size() == 2) {
    return {value.items()[0].number(kEndRange), value.items()[1].number(kEndRange)};
  }
  if (!value.is_map()) value.reject("must be [from, to], or {from: ..., to: ...}");
  // Looking for the ends has already marked every key as known.
  for (const auto& [key, item] : value.entries()) {
    if (key != "from" && key != "to" && key != "log" && key != "whole" && key != extra) {
      item.reject("unknown key; a range has from, to, log, whole and, in a grid, count");
    }
  }
  const auto flag = [&](std::string_view key) { return value[key].is_true(); };
  const auto end = [&](std::string_view key) {
    const Yaml given = value.required(key);
    const Range range{flag("log") ? 1e-15 : kEndRange.low, kEndRange.high};
    return flag("whole") ? static_cast<double>(given.integer(range)) : given.number(range);
  };
  return {end("from"), end("to"), flag("log"), flag("whole")};
}

std::vector<Yaml> one_or_more(const Yaml& value) {
  std::vector<Yaml> items = value.is_list() ? value.items() : std::vector{value};
  if (items.empty() || !value.exists()) value.reject("must have at least one value");
  return items;
}

/// One line, and never empty.
std::string label_of(const Yaml& value) {
  const bool is_scalar = value.exists() && !value.is_list() && !value.is_map();
  const std::string text = is_scalar ? value.text() : "";
  const bool has_control =
      std::any_of(text.begin(), text.end(), [](unsigned char c) { return c < ' '; });
  return text.empty() || has_control ? value.flow_text() : text;
}

Parameter parameter_of(const std::string& key, const Yaml& where, std::span<const Yaml> values) {
  Parameter parameter{key, where.place(), {}};
  for (const Yaml& value : values) {
    parameter.labels.push_back(label_of(value));
    parameter.texts.push_back(value.override_text());
  }
  return parameter;
}

class DesignReader {
 public:
  explicit DesignReader(const std::filesystem::path& path) { design_.file = path; }

  Design read(const Yaml& file) && {
    read_scenarios(file.required("scenario"));
    if (file["seeds"].exists()) read_seeds(file["seeds"]);
    for (const auto& [key, value] : flattened(file["set"])) {
      add(parameter_of(key, value, {&value, 1}), value);
    }
    read_list(file["list"]);
    for (const auto& [key, values] : flattened(file["grid"])) read_grid_key(key, values);
    read_hypercube(file["latin_hypercube"]);
    // The scenario's reader judges these.
    for (const char* section : {"set", "list", "grid"}) file[section].allow_any_keys();
    file.reject_unknown_keys();
    if (design_.runs() > kMostRuns) {
      file.reject("asks for " + std::to_string(design_.runs()) + " flights; the limit is " +
                  std::to_string(kMostRuns));
    }
    if (!has_seeds_) {
      const Yaml seed = Yaml::load(design_.scenario().texts.front())["seed"];
      if (seed.exists()) design_.seeds.listed.push_back(seed.integer(kSeedRange));
    }
    for (Parameter& parameter : design_.parameters) {
      if (parameter.texts == parameter.labels) parameter.texts = std::vector<std::string>();
    }
    return std::move(design_);
  }

 private:
  void read_scenarios(const Yaml& value) {
    Parameter scenario{"scenario", value.place(), {}};
    for (const Yaml& item : one_or_more(value)) {
      scenario.labels.push_back(label_of(item));
      scenario.texts.push_back(io::full_path(item.path()).string());
    }
    multiply(scenario.labels.size(), value);
    design_.parameters.push_back(std::move(scenario));
  }

  void read_seeds(const Yaml& value) {
    if (std::exchange(has_seeds_, true)) value.reject("the seeds are given twice");
    if (!value.is_list()) {
      design_.seeds.count = value.integer({1, kMostRuns});
      return;
    }
    std::set<long long> seen;
    for (const Yaml& item : one_or_more(value)) {
      if (!seen.insert(item.integer(kSeedRange)).second) item.reject("this seed is given twice");
      design_.seeds.listed.push_back(item.integer(kSeedRange));
    }
    design_.seeds.count = seen.size();
  }

  void read_list(const Yaml& list) {
    if (!list.exists()) return;
    const std::vector<Yaml> items = one_or_more(list);
    multiply(items.size(), list);
    std::vector<Parameter>& parameters = design_.parameters;
    const auto before = std::ssize(parameters);
    for (std::size_t index = 0; index < items.size(); ++index) {
      for (const auto& entry : flattened(items[index])) {
        const auto& [key, value] = entry;
        auto found = std::find_if(parameters.begin() + before, parameters.end(),
                                  [&](const Parameter& known) { return known.key == entry.first; });
        if (found == parameters.end()) {
          count_values(items.size(), value);
          const std::vector<std::string> unset(items.size());
          add({key, list.place(), unset, unset}, value);
          found = parameters.end() - 1;
        }
        if (!found->labels[index].empty()) value.reject("this key is given twice");
        found->labels[index] = label_of(value);
        found->texts[index] = value.override_text();
      }
    }
  }

  void read_grid_key(const std::string& key, const Yaml& values) {
    if (key == "seed" && values.is_list()) return read_seeds(values);
    Parameter parameter{key, values.place(), {}};
    if (values.is_map()) {
      const Interval interval = read_interval(values, "count");
      const std::size_t count = values.required("count").integer({2, kMostSettings});
      count_values(count, values);
      parameter.labels = evenly_spaced(interval, count);
    } else {
      parameter = parameter_of(key, values, one_or_more(values));
    }
    multiply(parameter.labels.size(), values);
    add(std::move(parameter), values);
  }

  void read_hypercube(const Yaml& block) {
    if (!block.exists()) return;
    const std::size_t points = block.required("points").integer({1, kMostSettings});
    std::mt19937_64 random(block["seed"].exists() ? block["seed"].integer(kSeedRange) : 1);
    multiply(points, block["points"]);
    const Entries ranges = flattened(block.required("ranges"));
    if (ranges.empty()) block["ranges"].reject("must have at least one key");
    count_values(points * ranges.size(), block["points"]);
    for (const auto& [key, range] : ranges) {
      add({.key = key,
           .place = range.place(),
           .labels = stratified(read_interval(range), points, random),
           .is_sampled = true},
          range);
    }
  }

  /// The parameters added next vary faster than all so far.
  void multiply(std::size_t count, const Yaml& where) {
    design_.settings *= count;
    if (design_.settings > kMostSettings) {
      where.reject("makes more settings than the limit of " + std::to_string(kMostSettings));
    }
    for (Parameter& parameter : design_.parameters) parameter.stride *= count;
  }

  /// Call it before making more values than the file spells out.
  void count_values(std::size_t count, const Yaml& where) {
    values_ += count;
    if (values_ > kMostValues) {
      where.reject("makes more values, over all keys, than the limit of " +
                   std::to_string(kMostValues));
    }
  }

  void add(Parameter parameter, const Yaml& where) {
    const std::string& key = parameter.key;
    if (key.empty() || key.back() == '.' || io::trimmed(key) != key) where.reject("is not a key");
    if (key == "seed") where.reject("every setting meets the same seeds; give them as `seeds`");
    if (key == "scenario") where.reject("list the files under the sweep's own `scenario`");
    if (design_.keys().size() == kMostKeys) reject_extra_key(where);
    for (const Parameter& earlier : design_.keys()) {
      if (earlier.key == key || earlier.key.starts_with(key + ".")) {
        where.reject("would replace " + earlier.key + ", which is set at " + earlier.place);
      }
    }
    design_.parameters.push_back(std::move(parameter));
  }

  Design design_;
  std::size_t values_ = 0;
  bool has_seeds_ = false;
};

}  // namespace

Design read_design(const std::filesystem::path& path, std::span<const std::string> overrides) {
  const Yaml file = Yaml::load(path, overrides);
  file.expect_format("sweep", kFormat);
  return DesignReader(path).read(file);
}

}  // namespace berth::sweep
