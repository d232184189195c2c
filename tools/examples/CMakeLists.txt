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

if(TARGET berth::io)
  find_path(BERTH_MODELS_DIR arducopter.yaml REQUIRED NO_DEFAULT_PATH
    HINTS ${berth_SOURCE_DIR} ${berth_DIR}/../../.. ${berth_DIR}/../../../..
    PATH_SUFFIXES models share/berth/models)
  berth_example(05_fitted_models.cpp berth::io)
  target_compile_options(05_fitted_models PRIVATE -fexceptions)
  target_compile_definitions(05_fitted_models PRIVATE MODELS="${BERTH_MODELS_DIR}")
endif()
