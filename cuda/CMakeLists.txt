# The scorer is plain C++ and is always built: the tests run it on an emulated device.
target_sources(berth_control PRIVATE gpu_scorer.cpp launch_shape.cpp)
target_include_directories(berth_control PRIVATE .)
if(BERTH_HAS_CUDA)
  target_sources(berth_control PRIVATE cuda_device.cpp)
else()
  target_sources(berth_control PRIVATE no_cuda_device.cpp)
endif()
