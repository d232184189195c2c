// The header of an OpenSignals text file: a line of JSON, with an entry for each device.
#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "berth/io/text.h"
#include "date_time.h"
#include "eda_layout.h"

namespace berth::io {
namespace {

using nlohmann::json;

constexpr std::size_t kLongestHeader = 1 << 16;  // bytes
constexpr Range kResolutions{1, 32};             // bits

struct Channel {
  std::string label;
  std::string sensor;
  EdaLayout layout;
};

/// PLUX's transfer functions. 3.3 V / 0.132 on a BITalino and 3 V / 0.12 on a biosignalsplux
/// both make 25 µS; the first BITalino measured resistance, falling from 1 MΩ.
SkinUnit unit_of_counts(const std::string& model, double bits) {
  const double counts = std::exp2(bits);
  if (model == "bitalino") return {"ADC counts", -counts, true, counts, counts - 1};
  return {"ADC counts", 25 / counts, false, 0, counts - 1};
}

/// What all of a device's channels share. Its columns begin at `first_place`.
EdaLayout device_layout(const json& device, const std::string& model, std::size_t first_place) {
  EdaLayout layout;
  layout.device = "OpenSignals";
  layout.rate = device.at("sampling rate").get<double>();
  if (device.at("column").at(0).get<std::string>() == "nSeq") {
    layout.clock = EdaLayout::Clock::counter;
    layout.time = {"nSeq", first_place};
    layout.counter_period = model == "bitalino" || model == "bitalino_rev" ? 16 : 0;
  }
  layout.start_time =
      parse_date_time(device.value("date", "") + " " + device.value("time", "")).value_or(0);
  return layout;
}

/// A device's channels are its last columns. Resolutions may be listed for those alone.
void add_channels(const LineReader& file, const json& device, const std::string& prefix,
                  std::size_t first_place, std::vector<Channel>& channels) {
  const json& columns = device.at("column");
  const json& sensors = device.at("sensor");
  const std::string model = device.value("device", "");
  const bool is_converted = device.value("convertedValues", 0.0) != 0;
  const EdaLayout shared = device_layout(device, model, first_place);
  const std::size_t count = std::min(sensors.size(), columns.size());
  for (std::size_t i = 0; i < count; ++i) {
    Channel& channel = channels.emplace_back(Channel{{}, sensors.at(i).get<std::string>(), shared});
    if (device.contains("label") && i < device.at("label").size())
      channel.label = device.at("label").at(i).get<std::string>();
    const std::size_t place = columns.size() - count + i;
    channel.layout.signal = {prefix + columns.at(place).get<std::string>(), first_place + place};
    channel.layout.unit = kMicrosiemens;
    if (is_converted) continue;
    const json& resolutions = device.at("resolution");
    const auto bits = resolutions.at(resolutions.size() - count + i).get<double>();
    if (!kResolutions.holds(bits))
      file.reject("resolution = " + text_of(bits) + ": " + kResolutions.rule());
    channel.layout.unit = unit_of_counts(model, bits);
  }
}

std::vector<Channel> channels_in(const LineReader& file, std::string_view text) try {
  const json header = json::parse(text.begin(), text.end());
  std::multimap<double, std::pair<std::string, const json*>> by_position;
  for (auto device = header.begin(); device != header.end(); ++device) {
    const std::string prefix = header.size() > 1 ? excerpt(device.key()) + "/" : "";
    by_position.emplace(device->value("position", 0.0), std::pair(prefix, &*device));
  }
  std::vector<Channel> channels;
  std::size_t first_place = 0;
  for (const auto& [position, device] : by_position) {
    add_channels(file, *device.second, device.first, first_place, channels);
    first_place += device.second->at("column").size();
  }
  return channels;
} catch (const json::exception&) {
  file.reject(
      "the OpenSignals header must be JSON that gives each device's \"sampling rate\", "
      "\"column\", \"sensor\" and \"resolution\"");
}

EdaLayout chosen_layout(const LineReader& file, std::span<const Channel> channels,
                        const std::string& column) {
  const auto is_eda = [](const Channel& channel) { return skin_likeness(channel.sensor) > 0; };
  std::vector<std::string> names;
  std::vector<Channel> chosen;
  for (const Channel& channel : channels) {
    names.push_back(channel.layout.signal.name);
    const bool named =
        same_but_for_case(names.back(), column) || same_but_for_case(channel.label, column);
    if (column.empty() ? is_eda(channel) : named) chosen.push_back(channel);
  }
  if (chosen.size() != 1) {
    const std::string what = column.empty() ? "have an EDA sensor" : "are named " + excerpt(column);
    ask_for_column(file, std::to_string(chosen.size()) + " channels " + what, names);
  }
  EdaLayout& layout = chosen[0].layout;
  if (!is_eda(chosen[0])) {
    layout.notes.push_back("The channel's sensor is given as " + excerpt(chosen[0].sensor) +
                           "; it was converted as an EDA sensor.");
  }
  if (!kEdaRates.holds(*layout.rate))
    file.reject("sampling rate = " + text_of(*layout.rate) + ": " + kEdaRates.rule());
  return layout;
}

/// The JSON in a line, which a spreadsheet may have saved as a quoted cell.
std::string json_in(std::string_view line) {
  CellSplitter splitter;
  if (line.starts_with('"') && splitter.feed(line.substr(0, line.rfind('"') + 1), '\t'))
    line = splitter.cells()[0];
  const std::size_t brace = std::min(line.find('{'), line.size());
  return std::string(line.substr(brace, line.rfind('}') + 1 - brace));
}

}  // namespace

std::optional<EdaLayout> opensignals_layout(LineReader& lines, const EdaFileOptions& options) {
  const std::vector<std::string_view> head = lines.peek();
  const auto end = std::find_if(head.begin(), head.end(), [](std::string_view line) {
    return line.find("# EndOfHeader") != std::string_view::npos;
  });
  if (end == head.end()) return std::nullopt;
  std::string text;
  for (auto count = end - head.begin(); count >= 0; --count) {
    const std::string_view line = lines.next().value_or("");
    if (line.find('{') != std::string_view::npos) text = json_in(line);
  }
  if (text.size() > kLongestHeader)
    lines.reject("the OpenSignals header is longer than the limit of 64 KiB");
  return chosen_layout(lines, channels_in(lines, text), options.column);
}

}  // namespace berth::io
