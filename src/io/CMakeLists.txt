find_library(BERTH_LIBCSV NAMES libcsv.a csv REQUIRED)

berth_module(io USES ${BERTH_MODULES})
target_link_libraries(berth_io PRIVATE fmt::fmt nlohmann_json::nlohmann_json ${YAML_CPP_LIBRARIES} ${BERTH_LIBCSV})
