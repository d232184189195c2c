#include "berth/control/status.h"

namespace berth::control {

std::string to_string(Status status) {
  std::string text;
  for (const StatusFlag& flag : kStatusFlags) {
    if (status.*flag.is_set) text.append(text.empty() ? "" : "+").append(flag.name);
  }
  return text.empty() ? "ok" : text;
}

}  // namespace berth::control
