// Reading a file's text, and numbers out of text.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace berth::io {

/// The whole file, less a byte-order mark. Throws `InputError`, also if it is not 8-bit text.
std::string read_text(const std::filesystem::path& path, std::size_t most_mebibytes);

/// Takes the first line off `text`. It ends at LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

std::string_view trimmed(std::string_view text);

/// Only ASCII letters have a case here.
bool same_but_for_case(std::string_view a, std::string_view b);

/// A decimal number and nothing else. It may be infinite or NaN.
std::optional<double> parse_number(std::string_view text);

/// `text` cut to a length that suits a message.
std::string excerpt(std::string_view text);

}  // namespace berth::io
