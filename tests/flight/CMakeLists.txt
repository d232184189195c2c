if(NOT TARGET berth_flight)
  return()
endif()

berth_test(flight_tests
  failsafe_test.cpp launch_test.cpp messages_test.cpp mock_autopilot.cpp program_test.cpp
  response.cpp response_test.cpp rig.cpp steering_test.cpp)
target_link_libraries(flight_tests PRIVATE berth::flight)
target_include_directories(flight_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/flight)
target_include_directories(flight_tests SYSTEM PRIVATE ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(flight_tests PRIVATE BERTH_PROGRAM="$<TARGET_FILE:berth>")
add_dependencies(flight_tests berth)
