# Most of a small source's compile time goes on the standard library's headers, or GoogleTest's.
# A compiler cache cannot store what is built on a precompiled header, and saves more.
if(CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_DISABLE_PRECOMPILE_HEADERS ON)
endif()
# A source with flags of its own reads the headers as text.
set(CMAKE_PCH_WARN_INVALID OFF)

set(BERTH_COMMON_HEADERS <algorithm> <array> <charconv> <chrono> <cmath> <functional> <memory>
                         <numeric> <optional> <span> <string> <variant> <vector>)

# Precompiles the common headers, and any others named, if `target` has enough sources to gain.
function(berth_precompile target)
  get_target_property(sources ${target} SOURCES)
  list(LENGTH sources count)
  if(count GREATER 4)
    target_precompile_headers(${target} PRIVATE ${BERTH_COMMON_HEADERS} ${ARGN})
  endif()
endfunction()

# For code that takes little of the tests' time. A sanitizer's checks make even -O1 slow to compile.
function(berth_optimise_lightly_if_sanitized)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    foreach(target IN LISTS ARGN)
      target_compile_options(${target} PRIVATE -Og)
    endforeach()
  endif()
endfunction()

# For code whose speed does not matter.
function(berth_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  berth_optimise_lightly_if_sanitized(${target})
endfunction()
