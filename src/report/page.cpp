#include "berth/report/page.h"

#include <array>
#include <nlohmann/json.hpp>

namespace berth::report {
namespace {

struct Asset {
  std::string_view path;
  std::string_view text;
};

constexpr std::array kAssets{
#include "embedded/assets.inc"
};

/// The assets in `folder` whose names end as given, in order of name, but with main.js last.
std::string joined(std::string_view folder, std::string_view ending) {
  std::string text;
  std::string_view last;
  for (const Asset& asset : kAssets) {
    if (asset.path.substr(0, asset.path.find('/')) != folder || !asset.path.ends_with(ending))
      continue;
    if (asset.path.ends_with("/main.js")) {
      last = asset.text;
    } else {
      text.append(asset.text).push_back('\n');
    }
  }
  return text.append(last);
}

std::string dumped(const nlohmann::json& data, int indent) {
  return data.dump(indent, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

// Without '<', no string can close the <script> element or open a comment inside it.
std::string inline_json(const nlohmann::json& data) {
  const std::string json = dumped(data, -1);
  std::string escaped;
  escaped.reserve(json.size());
  std::size_t done = 0;
  for (std::size_t at = json.find('<'); at != std::string::npos; at = json.find('<', done)) {
    escaped.append(json, done, at - done).append("\\u003c");
    done = at + 1;
  }
  escaped.append(json, done);
  return escaped;
}

void fill_slot(std::string& page, std::string_view slot, std::string_view content) {
  const std::size_t at = page.find(slot);
  if (at != std::string::npos) page.replace(at, slot.size(), content);
}

std::string render_page(std::string_view kind, const nlohmann::json& data) {
  std::string page = joined("shared", "/page.html");
  fill_slot(page, "{{style}}", joined("shared", ".css") + joined(kind, ".css"));
  fill_slot(page, "{{body}}", joined(kind, ".html"));
  fill_slot(page, "{{opening}}", joined("shared", "/opening.html"));
  fill_slot(page, "{{script}}", joined("shared", ".js") + joined(kind, ".js"));
  // Last, so that users' text is never searched for a slot.
  fill_slot(page, "{{data}}", inline_json(data));
  return page;
}

}  // namespace

std::vector<io::OutputFile> report_files(std::string_view kind, const nlohmann::json& data) {
  std::vector<io::OutputFile> files;  // a braced list would copy the page
  files.push_back({"report.html", render_page(kind, data)});
  files.push_back({"summary.json", dumped(data.at("summary"), 2) + "\n"});
  return files;
}

}  // namespace berth::report
