# The examples are also a project of their own, which builds against an installed Berth.
cmake_minimum_required(VERSION 3.22)
project(berth_examples C CXX)
if(NOT TARGET berth::control)
  find_package(berth 0.1 REQUIRED)
endif()
set(CMAKE_C_STANDARD 99)
enable_testing()

function(berth_example source)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE ${ARGN})
  target_compile_options(${name} PRIVATE "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti>")
  if(BERTH_TESTS)
    berth_warnings(${name})
  endif()
  add_test(NAME example_${name} COMMAND ${name})
endfunction()

add_library(quadrotor STATIC)
target_include_directories(quadrotor PUBLIC .)
target_link_libraries(quadrotor PUBLIC berth::control)
berth_add_model(quadrotor quadrotor/kernels.cpp)

berth_example(01_fly_past_a_person.cpp berth::control)
berth_example(02_warm_starts.cpp berth::pilot)
berth_example(03_own_dynamics.cpp quadrotor)
berth_example(04_from_c.c berth::control m)
berth_example(05_identified_model.cpp berth::control)

include(model_header.cmake)
find_path(BERTH_MODELS_DIR arducopter.yaml REQUIRED NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH
  HINTS ${berth_SOURCE_DIR}/models ${berth_DIR}/../../.. ${berth_DIR}/../../../..
  PATH_SUFFIXES share/berth/models)
berth_model_header(05_identified_model copter ${BERTH_MODELS_DIR}/arducopter.yaml)
berth_model_header(05_identified_model bystander ${BERTH_MODELS_DIR}/arousal.yaml)
