find_package(GTest REQUIRED)
set(BERTH_SHARED_DIR "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Recorded crowds and yardsticks; tests that need them are skipped if it is absent")

add_library(berth_test_support STATIC
  emulator/cuda_emulation.cpp emulator/emulated_device.cpp
  support/back_ends.cpp support/oracle.cpp support/scene.cpp)
target_include_directories(berth_test_support PUBLIC
  emulator support ${PROJECT_SOURCE_DIR}/src/control ${PROJECT_SOURCE_DIR}/cuda)
target_link_libraries(berth_test_support PUBLIC berth::control GTest::gmock GTest::gtest_main)
target_compile_options(berth_test_support PUBLIC -Wno-missing-field-initializers)
berth_warnings(berth_test_support)

function(berth_test name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE berth_test_support)
  berth_warnings(${name})
  add_test(NAME ${name} COMMAND ${name} --gtest_brief=1)
endfunction()

berth_test(control_tests control/agreement_test.cpp control/determinism_test.cpp)
if(NOT CMAKE_CXX_FLAGS MATCHES "-fsanitize")  # the sanitizers replace the allocator too
  berth_test(allocation_tests control/allocation_test.cpp)
endif()
