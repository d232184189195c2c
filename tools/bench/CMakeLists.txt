find_package(benchmark REQUIRED)
add_executable(berth_bench update_bench.cpp)
berth_warnings(berth_bench)
target_link_libraries(berth_bench PRIVATE berth::sim benchmark::benchmark)
