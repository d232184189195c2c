// What the C interface's options hold, for C++ code that adds to them.
#pragma once

#include <functional>
#include <memory>
#include <string>

#include "berth/berth.h"
#include "berth/control/controller.h"

struct berth_options {  // NOLINT(readability-identifier-naming): C names it
  using Update =
      std::function<berth::control::Status(const berth::control::Input&, berth::control::Output&)>;

  berth::control::Options controller;
  /// If set, it takes the new controller and returns what to call in place of its `update`. This is
  /// how the pilot gets in without the control library linking it.
  Update (*wrap)(std::unique_ptr<berth::control::Controller>) = nullptr;
  std::string error;  // the first
};

namespace berth::control {

/// A C call that reads a file into the options. It fails if `read` throws.
bool read_c_options(berth_options* options, const char* path,
                    void (*read)(Options& options, const char* path)) noexcept;

}  // namespace berth::control
