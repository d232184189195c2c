#include "device.h"

namespace berth::control::gpu {

std::unique_ptr<Device> open_cuda_device(std::string& reason) {
  reason = "this build has no CUDA support";
  return nullptr;
}

}  // namespace berth::control::gpu
