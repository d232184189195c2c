find_library(BERTH_LIBCSV NAMES libcsv.a csv REQUIRED)

berth_module(io USES ${BERTH_MODULES})
set(libraries fmt::fmt nlohmann_json::nlohmann_json ${YAML_CPP_LIBRARIES} ${BERTH_LIBCSV})
# By plain names once installed, so that a project that does not link this module needs none of them.
target_link_libraries(berth_io PRIVATE
  "$<BUILD_INTERFACE:${libraries}>" "$<INSTALL_INTERFACE:-lyaml-cpp;-lfmt;-lcsv>")
