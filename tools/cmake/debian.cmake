# What tools/package builds.
set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The Berth project" CACHE STRING "The .deb's Maintainer field")
set(CPACK_PACKAGE_DESCRIPTION
    "The berth program with its models and scenarios, and the libraries and
headers of its MPPI controller and planner, for C and C++.")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)

# The libraries are static, so whoever links them needs this compiler's C++ library.
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  string(REGEX MATCH "^[0-9]+" major ${CMAKE_CXX_COMPILER_VERSION})
  set(CPACK_DEBIAN_PACKAGE_DEPENDS libstdc++-${major}-dev)
endif()
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libxsimd-dev)  # for berth_add_model
if(BERTH_HAS_MPI)  # the program loads it only under mpirun
  string(APPEND CPACK_DEBIAN_PACKAGE_RECOMMENDS ", openmpi-bin")
endif()
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, pkg-config, libcsv-dev, libfmt-dev, libyaml-cpp-dev")
include(CPack)
