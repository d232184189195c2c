// The slow part of the driver, read from the quiet between impulses.
#pragma once

#include <span>

#include "berth/eda/response.h"
#include "pchip.h"

namespace berth::eda {

/// `driver` is the smoothed deconvolution of `conductance` by `response`, at `rate`. Both have the
/// same length, of two or more. The knots are `knot_spacing` seconds apart, and their places count
/// samples.
Pchip tonic_driver(std::span<const double> conductance, std::span<const double> driver,
                   const Response& response, double rate, double knot_spacing);

}  // namespace berth::eda
