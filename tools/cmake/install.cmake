include(CMakePackageConfigHelpers)
include(GNUInstallDirs)
set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/berth)
set(kernel_dir ${CMAKE_INSTALL_INCLUDEDIR}/berth/cuda)

# Each module uses only those before it, so pkg-config lists them backwards.
set(libraries -lstdc++ -lm -pthread)
if(BERTH_HAS_CUDA)
  # With a copy of NVIDIA's runtime, programs link on a machine that has no CUDA toolkit.
  get_target_property(runtime CUDA::cudart_static IMPORTED_LOCATION)
  file(REAL_PATH ${runtime} runtime)
  install(FILES ${runtime} TYPE LIB RENAME libberth_cudart.a)
  install(DIRECTORY cuda/ DESTINATION ${kernel_dir} FILES_MATCHING PATTERN *.cuh PATTERN launch.h)
  list(PREPEND libraries -lberth_cudart -ldl -lrt)
endif()
foreach(module IN LISTS BERTH_LIBRARY_MODULES)
  set(target berth_${module})
  # Eigen is all headers, and none of Berth's include it.
  get_property(uses TARGET ${target} PROPERTY INTERFACE_LINK_LIBRARIES)
  list(FILTER uses EXCLUDE REGEX "Eigen3::Eigen")
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${module} INTERFACE_LINK_LIBRARIES "${uses}")
  install(TARGETS ${target} EXPORT berth INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/berth/${module} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/berth)
  get_target_property(type ${target} TYPE)
  if(type STREQUAL "STATIC_LIBRARY" AND NOT module STREQUAL "io")
    list(PREPEND libraries -l${target})
  endif()
endforeach()
install(FILES include/berth/berth.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/berth)

configure_package_config_file(tools/cmake/berth-config.cmake.in package/berth-config.cmake
  INSTALL_DESTINATION ${package_dir} PATH_VARS CMAKE_INSTALL_LIBDIR kernel_dir)
write_basic_package_version_file(package/berth-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT berth NAMESPACE berth:: FILE berth-targets.cmake DESTINATION ${package_dir})
install(FILES ${PROJECT_BINARY_DIR}/package/berth-config.cmake
              ${PROJECT_BINARY_DIR}/package/berth-config-version.cmake
              tools/cmake/add_model.cmake tools/cmake/cuda.cmake
        DESTINATION ${package_dir})

# Relative to the .pc file itself, so that an installation can be moved.
file(RELATIVE_PATH pc_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
list(JOIN libraries " " libraries)
configure_file(tools/cmake/berth.pc.in package/berth.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/berth.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
if(BERTH_PROGRAM)
  configure_file(tools/cmake/berth-io.pc.in package/berth-io.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/package/berth-io.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

file(READ LICENSE copyright)
if(BERTH_HAS_CUDA)
  string(APPEND copyright "
libberth_cudart.a, which the program holds too, is NVIDIA's CUDA runtime. It is not under the
licence above, but under the CUDA Toolkit's End User License Agreement.
")
endif()
file(CONFIGURE OUTPUT package/copyright CONTENT "@copyright@" @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/package/copyright README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY tools/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/tools)  # where the manual links
install(DIRECTORY configs models DESTINATION ${CMAKE_INSTALL_DATADIR}/berth)
if(BERTH_PROGRAM)
  install(TARGETS berth)
endif()
