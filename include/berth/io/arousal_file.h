#pragma once

#include <filesystem>

#include "berth/arousal/model.h"

namespace berth::io {

/// Throws `InputError`.
arousal::Model read_arousal_model(const std::filesystem::path& path);

}  // namespace berth::io
