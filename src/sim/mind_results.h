// What a flight's results say of people's hidden states.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

#include "berth/sim/flight.h"

namespace berth::sim {

/// A row for each person at each step of the model.
std::string people_csv(const Scenario& scenario, const MindRecord& record);

/// For the page: columns with a row for each moment `shown`. Null without a record.
nlohmann::json minds_data(const Scenario& scenario, const MindRecord& record,
                          std::span<const std::size_t> shown);

}  // namespace berth::sim
