// Writing tables for people and spreadsheets.
#pragma once

#include <string>
#include <string_view>

namespace berth::io {

/// A CSV cell that a spreadsheet shows as `text`, and does not run as a formula.
std::string text_cell(std::string_view text);

}  // namespace berth::io
