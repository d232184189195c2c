#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace berth::report {

// One offline HTML file that replays a flight. `data` has `title`, `summary`, `scene`, `flight`,
// `people` and `snapshots`, as src/report/assets/flight/recording.js describes. Its strings may
// hold any bytes: they are shown as text, with U+FFFD in place of invalid UTF-8.
[[nodiscard]] std::string flight_page(const nlohmann::json& data);

}  // namespace berth::report
