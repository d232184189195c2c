#include "harness.h"

#include <algorithm>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <stdexcept>
#include <string>

#include "berth/io/input_error.h"

namespace berth::fuzz {

std::filesystem::path write_file(std::string_view name, std::string_view bytes) {
  std::ofstream file(std::string(name), std::ios::binary);
  expect((file << bytes).flush().good(), "the scratch folder can be written to");
  return name;
}

std::string confined(std::string text) {
  std::replace(text.begin(), text.end(), '/', '_');
  for (std::size_t at = 0; at + 1 < text.size(); ++at) {
    if (text[at] == '\\' && std::string_view("xuU").find(text[at + 1]) != std::string::npos) {
      text[at + 1] = 't';
    }
  }
  return text;
}

void expect(bool holds, std::string_view promise) {
  if (!holds) throw std::logic_error("expected that " + std::string(promise));
}

}  // namespace berth::fuzz

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names
extern "C" int LLVMFuzzerInitialize(int*, char***) {
  std::string folder = std::filesystem::temp_directory_path() / "berth-fuzz-XXXXXX";
  berth::fuzz::expect(mkdtemp(folder.data()) != nullptr, "a scratch folder can be made");
  std::filesystem::current_path(folder);
  // A run ends when it has had its processor time, however busy the machine is. libFuzzer takes
  // SIGUSR1 as a request to stop and print its figures.
  std::signal(SIGXCPU, [](int) { std::raise(SIGUSR1); });
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    berth::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  } catch (const berth::io::InputError&) {
    // A refusal is a right answer.
  }
  return 0;
}
// NOLINTEND(readability-identifier-naming)
