berth_test(sim_scale_tests scale_test.cpp)
target_link_libraries(sim_scale_tests PRIVATE berth::sim)
target_include_directories(sim_scale_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/sim)

berth_test(sim_outcome_tests outcome_test.cpp)
target_link_libraries(sim_outcome_tests PRIVATE berth::sim)
