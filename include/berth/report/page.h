// The two files that every command writes beside its data.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>
#include <vector>

#include "berth/io/output.h"

namespace berth::report {

/// `report.html`, and the `summary` of `data` as `summary.json`. The page is one offline file, made
/// of src/report/assets/shared and the folder `kind` beside it. Their scripts share one scope, and
/// read `data` with pageData(). Its strings may hold any bytes: they are shown as text, with U+FFFD
/// in place of invalid UTF-8.
[[nodiscard]] std::vector<io::OutputFile> report_files(std::string_view kind,
                                                       const nlohmann::json& data);

}  // namespace berth::report
