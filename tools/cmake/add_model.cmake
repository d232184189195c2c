# This file is installed, and its functions run in users' projects: they read only cache variables.
include(${CMAKE_CURRENT_LIST_DIR}/cuda.cmake)

# Compiles the BERTH_ADD_MODEL lines of `source` for each instruction set and for CUDA. Call it in
# the folder that made `target`, which must link berth::control.
function(berth_add_model target source)
  target_sources(${target} PRIVATE ${source})
  berth_add_simd_source(${target} ${source})
  if(BERTH_HAS_CUDA)
    berth_variant_stem(${target} ${source} stem)
    set_property(SOURCE ${source} APPEND PROPERTY COMPILE_DEFINITIONS BERTH_WITH_CUDA)
    file(REAL_PATH ${source} source)
    berth_add_cuda_source(${target} ${source} ${stem}.cuda.o)
  endif()
endfunction()

# Compiles `source` into `target` once for each instruction set. BERTH_CPU_TABLE then names the
# table that this copy fills, and BERTH_INSTRUCTION_SET is its name for users.
function(berth_add_simd_source target source)
  # Debian's xsimd target links a library that does not exist, so take the headers alone.
  find_path(BERTH_XSIMD_INCLUDE xsimd/xsimd.hpp REQUIRED)
  berth_variant_stem(${target} ${source} stem)
  file(REAL_PATH ${source} source)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(tables baseline avx2 avx512)
    set(names sse2 avx2 avx512)
  else()
    set(tables baseline)
    set(names neon)
  endif()
  set(avx2_flags -mavx2 -mfma -mtune=skylake)
  set(avx512_flags -mavx512f -mavx512cd -mavx512dq -mavx512bw -mfma)
  # Always optimised, so that nothing stays out of line; g++ 12 warns falsely inside intrinsics.
  set(common_flags -O3 -ffp-contract=fast -fno-math-errno -Wno-uninitialized
                   $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
  # Whatever g++ leaves as a call, a loop over a state or a whole struct passes through memory.
  foreach(limit max-inline-insns-single inline-unit-growth max-completely-peeled-insns
                sra-max-scalarization-size-Ospeed)
    list(APPEND common_flags $<$<CXX_COMPILER_ID:GNU>:--param=${limit}=4096>)
  endforeach()
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    # These checks keep every inlined temporary in memory, and each file then takes minutes.
    list(APPEND common_flags -fno-sanitize=null,alignment,pointer-overflow,object-size,vptr
                             -fno-sanitize-address-use-after-scope)
  endif()
  foreach(table name IN ZIP_LISTS tables names)
    # Compile options belong to a file, so each variant is a file that includes the source.
    set(copy ${stem}.${name}.cpp)
    file(CONFIGURE OUTPUT ${copy} @ONLY
         CONTENT "#include \"@source@\"  // NOLINT(bugprone-suspicious-include)\n")
    target_sources(${target} PRIVATE ${copy})
    set_source_files_properties(${copy} PROPERTIES SKIP_PRECOMPILE_HEADERS ON
      COMPILE_DEFINITIONS "BERTH_CPU_TABLE=${table};BERTH_INSTRUCTION_SET=\"${name}\""
      COMPILE_OPTIONS "${common_flags};${${name}_flags}")
  endforeach()
  target_include_directories(${target} SYSTEM PRIVATE ${BERTH_XSIMD_INCLUDE})
endfunction()

# Where the files made from `source` go. Sources of one name in different folders stay apart.
function(berth_variant_stem target source result)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(RELATIVE_PATH source)
  cmake_path(REMOVE_EXTENSION source)
  string(MAKE_C_IDENTIFIER ${source} name)
  set(${result} ${CMAKE_CURRENT_BINARY_DIR}/${target}.variants/${name} PARENT_SCOPE)
endfunction()
