#pragma once

#include "eda_layout.h"

namespace berth::io {

/// Turns the rows of a layout's columns into samples in seconds and µS. Throws `InputError`.
EdaFile read_samples(TableReader& table, EdaLayout layout, const EdaFileOptions& options);

}  // namespace berth::io
