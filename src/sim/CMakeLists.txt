berth_module(sim
  SOURCES controller_settings.cpp flight.cpp plant.cpp report_data.cpp result_files.cpp scenario.cpp
          scenario_file.cpp summary.cpp
  USES control io report)
target_link_libraries(berth_sim PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json)
