berth_module(report SOURCES flight_page.cpp shell.cpp)
target_link_libraries(berth_report PUBLIC nlohmann_json::nlohmann_json)

# assets/flight/map.js becomes berth::embedded::flight_map_js.
foreach(
  asset
  shared/dom.js
  shared/line_chart.js
  shared/numbers.js
  shared/page.css
  shared/page.html
  flight/body.html
  flight/main.js
  flight/map.js
  flight/plots.js
  flight/recording.js
  flight/style.css
  flight/summary.js
  flight/timeline.js)
  string(MAKE_C_IDENTIFIER ${asset} name)
  berth_embed(berth_report ${name} ${CMAKE_CURRENT_SOURCE_DIR}/assets/${asset})
endforeach()
