#include "berth/control/c_options.h"
#include "berth/io/arousal_file.h"
#include "berth/io/dynamics_file.h"

using namespace berth;

bool berth_options_read_arousal(berth_options* options, const char* path) {
  return control::read_c_options(options, path, [](control::Options& into, const char* file) {
    into.safety.model = io::read_arousal_model(file);
  });
}

bool berth_options_read_dynamics(berth_options* options, const char* path) {
  return control::read_c_options(options, path, [](control::Options& into, const char* file) {
    into.dynamics = io::read_dynamics_model(file);
  });
}
