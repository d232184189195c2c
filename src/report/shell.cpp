#include "shell.h"

#include <nlohmann/json.hpp>

#include "embedded/shared_dom_js.h"
#include "embedded/shared_line_chart_js.h"
#include "embedded/shared_numbers_js.h"
#include "embedded/shared_page_css.h"
#include "embedded/shared_page_html.h"

namespace berth::report {
namespace {

// Without '<', no string can close the <script> element or open a comment inside it.
std::string inline_json(const nlohmann::json& data) {
  const std::string json =
      data.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
  std::string escaped;
  escaped.reserve(json.size());
  for (const char c : json) {
    if (c == '<') {
      escaped += "\\u003c";
    } else {
      escaped += c;
    }
  }
  return escaped;
}

std::string join(const std::vector<std::string_view>& parts) {
  std::string joined;
  for (const std::string_view part : parts) {
    joined.append(part).push_back('\n');
  }
  return joined;
}

void fill_slot(std::string& page, std::string_view slot, std::string_view content) {
  page.replace(page.find(slot), slot.size(), content);
}

}  // namespace

std::string render_page(const View& view, const nlohmann::json& data) {
  std::string page(embedded::shared_page_html);
  fill_slot(page, "{{style}}", join({embedded::shared_page_css, view.style}));
  fill_slot(page, "{{body}}", view.body);
  fill_slot(page, "{{script}}",
            join({embedded::shared_dom_js, embedded::shared_numbers_js,
                  embedded::shared_line_chart_js, join(view.scripts)}));
  // Last, so that users' text is never searched for a slot.
  fill_slot(page, "{{data}}", inline_json(data));
  return page;
}

}  // namespace berth::report
