// Keys that no reader asked for, and what they were probably meant to be.
#pragma once

#include "yaml_tree.h"

namespace berth::io {

/// At or below `node`.
void reject_unknown_keys_in(const Yaml::Node& node);

/// A required key is usually absent because it is misspelt. Returns if none beside it is like it.
void reject_misspelling_of(const Yaml::Node& absent);

}  // namespace berth::io
