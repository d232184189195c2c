#pragma once

#include "berth/control/kernel/model.h"
#include "berth/control/options.h"
#include "device.h"

namespace berth::control::gpu {

struct LaunchShape {
  Shape shape;  // its shared memory leaves out the problem
  int samples_per_block;
  int room_for_problem;  // bytes
  int collectors = 1;
};

/// Picks the kernel, and how to spread the samples over this device.
LaunchShape choose_shape(Device& device, const Options& options, const ModelKernels& model);

}  // namespace berth::control::gpu
