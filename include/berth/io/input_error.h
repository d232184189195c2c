#pragma once

#include <stdexcept>

namespace berth::io {

/// Something that a user gave cannot be used. The message says where, what, and the rule.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace berth::io
