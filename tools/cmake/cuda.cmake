# nvcc is called directly, not through CMake's CUDA language. That has to be enabled at the top of
# the project, so neither a fetched nor an installed Berth could do it for its user.

# Sets CUDAToolkit_FOUND and its kin, for a toolkit of at least `version`.
macro(berth_find_cuda_toolkit version)
  find_program(BERTH_NVCC NAMES ${CMAKE_CUDA_COMPILER} $ENV{CUDACXX} nvcc
               HINTS ${CUDAToolkit_ROOT} ENV CUDA_HOME PATHS /usr/local/cuda PATH_SUFFIXES bin)
  if(BERTH_NVCC)
    set(CUDAToolkit_NVCC_EXECUTABLE ${BERTH_NVCC} CACHE FILEPATH "")
    find_package(CUDAToolkit ${version} QUIET)
  endif()
endmacro()

# nvcc's flags for CMAKE_CUDA_ARCHITECTURES, which is written as CMake documents it.
function(berth_cuda_architecture_flags result)
  if(CMAKE_CUDA_ARCHITECTURES)
    set(architectures ${CMAKE_CUDA_ARCHITECTURES})
  elseif(DEFINED ENV{CUDAARCHS})
    set(architectures $ENV{CUDAARCHS})
  elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64")
    set(architectures 87-real 90)  # code for 8.0 runs on every later 8.x but Jetson Orin's 8.7
  else()
    set(architectures 75-real 80-real 90)  # the last leaves PTX too, which later GPUs compile
  endif()
  set(flags "")
  foreach(architecture IN LISTS architectures)
    if(NOT architecture MATCHES "^([0-9]+[a-z]?)(-real|-virtual)?$")
      list(APPEND flags -arch=${architecture})  # native, all or all-major
      continue()
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-virtual")
      list(APPEND flags -gencode=arch=compute_${CMAKE_MATCH_1},code=sm_${CMAKE_MATCH_1})
    endif()
    if(NOT CMAKE_MATCH_2 STREQUAL "-real")
      list(APPEND flags -gencode=arch=compute_${CMAKE_MATCH_1},code=compute_${CMAKE_MATCH_1})
    endif()
  endforeach()
  set(${result} ${flags} PARENT_SCOPE)
endfunction()

# Compiles `source` as CUDA to `object`, with the include folders and definitions of `target`.
function(berth_add_cuda_source target source object)
  berth_cuda_architecture_flags(architectures)
  separate_arguments(flags UNIX_COMMAND "${CMAKE_CUDA_FLAGS}")
  if(CMAKE_CUDA_HOST_COMPILER)
    list(APPEND flags -ccbin=${CMAKE_CUDA_HOST_COMPILER})
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND flags -ccbin=${CMAKE_CXX_COMPILER})
  endif()
  set(includes "$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>")
  set(definitions "$<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>")
  add_custom_command(
    OUTPUT ${object}
    COMMAND ${CMAKE_CUDA_COMPILER_LAUNCHER} ${BERTH_NVCC} -x cu -std=c++20 -O3 -DNDEBUG
            # Without these two, a host function in a shared template gives an empty kernel.
            --expt-relaxed-constexpr -Werror=all-warnings
            --use_fast_math --threads=0 -Xcompiler=-fPIC ${architectures} ${flags}
            -I${BERTH_KERNEL_DIR} "-I$<JOIN:${includes},;-I>"
            "$<$<BOOL:${definitions}>:-D$<JOIN:${definitions},;-D>>"
            -MD -MF ${object}.d -c ${source} -o ${object}
    DEPENDS ${source}
    DEPFILE ${object}.d
    COMMENT "Building CUDA object ${object}"
    COMMAND_EXPAND_LISTS VERBATIM)
  target_sources(${target} PRIVATE ${object})
endfunction()
