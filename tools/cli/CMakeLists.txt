add_executable(berth main.cpp sim.cpp)
berth_warnings(berth)
target_compile_definitions(berth PRIVATE BERTH_VERSION="${PROJECT_VERSION}")
target_link_libraries(berth PRIVATE berth::sim CLI11::CLI11 fmt::fmt-header-only)
