# A user's project in one LANGUAGE, C or CXX. It fetches commit COMMIT of GIT, if that is given, and
# otherwise finds an installed Berth.
cmake_minimum_required(VERSION 3.22)
project(consumer ${LANGUAGE})

if(GIT)
  include(FetchContent)
  FetchContent_Declare(berth GIT_REPOSITORY ${GIT} GIT_TAG ${COMMIT})
  FetchContent_MakeAvailable(berth)
else()
  find_package(berth 0.1 REQUIRED COMPONENTS control pilot planner eda fit identify pomdp)
endif()

if(LANGUAGE STREQUAL "C")
  add_executable(from_c examples/04_from_c.c)
  target_link_libraries(from_c PRIVATE berth::control)
else()
  add_executable(warm_starts examples/02_warm_starts.cpp)
  target_link_libraries(warm_starts PRIVATE berth::pilot)

  add_executable(own_dynamics examples/03_own_dynamics.cpp)
  target_link_libraries(own_dynamics PRIVATE berth::control)
  berth_add_model(own_dynamics examples/quadrotor/kernels.cpp)

  if(NOT GIT)
    add_executable(fitted_models examples/05_fitted_models.cpp)
    target_link_libraries(fitted_models PRIVATE berth::io)
    target_compile_definitions(fitted_models PRIVATE MODELS="${CMAKE_PREFIX_PATH}/share/berth/models")
  endif()
endif()
