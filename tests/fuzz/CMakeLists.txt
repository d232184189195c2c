option(BERTH_FUZZ "Link the fuzz targets with libFuzzer, as tools/fuzz does; needs clang" OFF)

file(GLOB sources CONFIGURE_DEPENDS *_fuzz.cpp)
if(NOT TARGET berth_flight)
  list(FILTER sources EXCLUDE REGEX link_fuzz)
endif()

add_library(berth_fuzz_harness OBJECT harness.cpp)
target_include_directories(berth_fuzz_harness PUBLIC ${PROJECT_SOURCE_DIR}/src)
target_include_directories(berth_fuzz_harness SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(berth_fuzz_harness PUBLIC BERTH_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(berth_fuzz_harness PUBLIC berth::sweep $<TARGET_NAME_IF_EXISTS:berth_flight>)
berth_warnings(berth_fuzz_harness)

if(NOT BERTH_FUZZ)
  # Compiled but not linked, so that they are linted and keep up with the readers.
  target_sources(berth_fuzz_harness PRIVATE ${sources})
  target_compile_options(berth_fuzz_harness PRIVATE -O0)
  return()
endif()

set(sanitizers -fsanitize=fuzzer,address,undefined,float-cast-overflow -fno-sanitize-recover=all)
set(instrumented ${sanitizers} -O1 -gline-tables-only -D_GLIBCXX_ASSERTIONS)

# Only the readers and the checks that they call are instrumented. The rest just has to link.
function(berth_instrument module)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/${module}/)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  if(TARGET berth_${module})
    set_property(SOURCE ${files} TARGET_DIRECTORY berth_${module}
                 APPEND PROPERTY COMPILE_OPTIONS ${instrumented})
  endif()
endfunction()
foreach(module world dynamics arousal io)
  berth_instrument(${module} *.cpp)
endforeach()
berth_instrument(control options.cpp)
berth_instrument(eda contact.cpp decomposition.cpp grid.cpp recovery.cpp)
berth_instrument(fit session.cpp)
berth_instrument(pomdp adaptive_threshold.cpp model.cpp problem.cpp)
berth_instrument(sim scenario*.cpp *_settings.cpp)
berth_instrument(sweep axis.cpp design_file.cpp fingerprint.cpp results_folder.cpp row.cpp spacing.cpp)
berth_instrument(flight endpoint.cpp people_feed.cpp wire.cpp)

# No input reaches the kernels, which would take most of the build's time to optimise.
get_target_property(kernels berth_control SOURCES)
list(FILTER kernels INCLUDE REGEX "\\.variants/")
set_property(SOURCE ${kernels} TARGET_DIRECTORY berth_control APPEND PROPERTY COMPILE_OPTIONS -O0)

target_compile_options(berth_fuzz_harness PUBLIC ${instrumented})
target_link_options(berth_fuzz_harness PUBLIC ${sanitizers})
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE berth_fuzz_harness)
endforeach()
