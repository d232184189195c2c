#include <csignal>
#include <iostream>

#include "berth/io/input_error.h"
#include "command.h"

int main(int argc, char** argv) try {
  std::signal(SIGXFSZ, SIG_IGN);  // so that a limit on file size is reported like a full disk
  return berth::cli::parse_and_run(argc, argv);
} catch (const berth::io::InputError& error) {
  std::cerr << "berth: " << error.what() << '\n';
  return berth::cli::kBadInput;
} catch (const std::bad_alloc&) {
  std::cerr << "berth: out of memory\n";
  return berth::cli::kFailed;
} catch (const std::exception& error) {
  std::cerr << "berth: " << error.what() << '\n';
  return berth::cli::kFailed;
}
