set(BERTH_GTEST_SOURCE "" CACHE PATH "GoogleTest's sources, where it is not installed for the target")
if(BERTH_GTEST_SOURCE)
  set(INSTALL_GTEST OFF CACHE BOOL "")
  add_subdirectory(${BERTH_GTEST_SOURCE} googletest EXCLUDE_FROM_ALL)
  foreach(library gtest gmock)
    berth_optimise_lightly(${library})
  endforeach()
else()
  find_package(GTest REQUIRED)
endif()
set(BERTH_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Recorded crowds and yardsticks; tests that need them are skipped if it is absent")

add_library(berth_test_support STATIC
  emulator/cuda_emulation.cpp emulator/emulated_device.cpp
  support/back_ends.cpp support/oracle.cpp support/oracle_arousal.cpp support/oracle_flight.cpp
  support/oracle_hazards.cpp support/oracle_motion.cpp support/scene.cpp)
target_include_directories(berth_test_support PUBLIC
  emulator support ${PROJECT_SOURCE_DIR}/src/control ${PROJECT_SOURCE_DIR}/cuda)
target_link_libraries(berth_test_support PUBLIC berth::control GTest::gmock GTest::gtest_main)
target_compile_options(berth_test_support PUBLIC -Wno-missing-field-initializers)
berth_warnings(berth_test_support)

# Holds the precompiled headers that all the test programs share.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_executable(berth_test_headers ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(berth_test_headers PRIVATE GTest::gmock GTest::gtest_main)
target_precompile_headers(berth_test_headers PRIVATE
  ${BERTH_COMMON_HEADERS} <random> <gmock/gmock.h>)
berth_warnings(berth_test_headers)
berth_optimise_lightly(berth_test_headers)

function(berth_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE berth_test_support)
  target_compile_definitions(${name} PRIVATE
    BERTH_SOURCE_DIR="${PROJECT_SOURCE_DIR}" BERTH_SHARED_DIR="${BERTH_SHARED_DIR}")
  berth_warnings(${name})
  berth_optimise_lightly(${name})
  target_precompile_headers(${name} REUSE_FROM berth_test_headers)
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(${name} PROPERTIES TIMEOUT 1200)  # a kernel that waits wrongly never ends
endfunction()

berth_test(vocabulary_tests
  arousal/arousal_test.cpp dynamics/double_integrator_test.cpp dynamics/limits_test.cpp
  math/noise_test.cpp math/simd_test.cpp world/world_test.cpp)
berth_add_simd_source(vocabulary_tests math/simd_operations.cpp)

berth_test(control_tests
  control/agreement_test.cpp control/best_first_test.cpp control/c_interface_test.cpp
  control/controller_test.cpp control/determinism_test.cpp control/estimators_test.cpp
  control/gpu_failure_test.cpp control/guidance_test.cpp control/harm_test.cpp
  control/own_model_test.cpp control/passage_test.cpp control/stop_check_test.cpp
  control/weighting_test.cpp)
target_link_libraries(control_tests PRIVATE berth::pilot quadrotor)
target_include_directories(control_tests SYSTEM PRIVATE ${BERTH_XSIMD_INCLUDE})

# The sanitizers replace the allocator too, and do not run under qemu.
string(FIND "${CMAKE_CXX_FLAGS}" -fsanitize sanitizer)
if(sanitizer EQUAL -1)
  berth_test(allocation_tests control/allocation_test.cpp control/c_allocation_test.cpp)
  target_link_libraries(allocation_tests PRIVATE berth::pilot)
  include(package/header_checks.cmake)
endif()

if(NOT BERTH_PROGRAM)
  return()
endif()

berth_test(sim_tests
  io/c_model_files_test.cpp io/crowd_file_test.cpp io/step_log_test.cpp io/table_test.cpp io/yaml_test.cpp
  sim/dynamics_test.cpp sim/faults_test.cpp sim/safety_test.cpp sim/flight_test.cpp sim/scenario_test.cpp)
target_include_directories(sim_tests PRIVATE ${PROJECT_SOURCE_DIR}/src/io)
target_link_libraries(sim_tests PRIVATE berth::sim)

# The system's own Python is the one that sees the packages that tools/test installs.
find_program(BERTH_PYTHON python3 HINTS /usr/bin REQUIRED)
function(berth_python_test name script)
  add_test(NAME ${name} COMMAND ${BERTH_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${script})
  set_tests_properties(${name} PROPERTIES
    ENVIRONMENT
    "BERTH=$<TARGET_FILE:berth>;BERTH_SHARED_DIR=${BERTH_SHARED_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/support")
endfunction()

berth_python_test(command_line_tests cli/test_sim.py)
berth_python_test(report_tests report/test_flight_page.py)
if(sanitizer EQUAL -1 AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64")
  berth_python_test(portability_tests cli/test_portability.py)
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
