// What the fuzz targets share. A target is a file NAME_fuzz.cpp that defines `try_input`, and its
// first inputs are the files in seeds/NAME. tools/fuzz builds and runs them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace berth::fuzz {

/// Gives `bytes` to a reader. Any exception but `io::InputError` is a finding.
void try_input(std::string_view bytes);

/// Writes a file in the scratch folder, which is also the working directory.
std::filesystem::path write_file(std::string_view name, std::string_view bytes);

/// YAML with no slash, and no escape that spells one, so that the files it names are in the scratch
/// folder.
std::string confined(std::string text);

/// It is a finding if `promise` does not hold of what a reader accepted.
void expect(bool holds, std::string_view promise);

}  // namespace berth::fuzz
