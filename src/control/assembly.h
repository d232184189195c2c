// Putting a controller together from options, a model and whatever GPU there is.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "berth/control/controller.h"
#include "berth/control/kernel/model.h"
#include "device.h"

namespace berth::control {

const ModelKernels& built_in_kernels(int axes);

/// Gives a GPU, or null and the reason.
using DeviceOpener = std::function<std::unique_ptr<gpu::Device>(std::string& reason)>;

/// `Controller::create`, with the model and the GPU open to choice.
std::unique_ptr<Controller> assemble(const Options& options, const ModelKernels& model,
                                     const DeviceOpener& open_device, std::string& error);

}  // namespace berth::control
