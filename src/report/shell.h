#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace berth::report {

// What one kind of page adds to the shell, styles and scripts that all pages share.
struct View {
  std::string_view body;
  std::string_view style;
  std::vector<std::string_view> scripts;  // Joined in this order into one scope.
};

// Users' text reaches the page only through `data`, which scripts read with pageData().
[[nodiscard]] std::string render_page(const View& view, const nlohmann::json& data);

}  // namespace berth::report
