#include "berth/io/table.h"

#include <csv.h>

#include "berth/io/text.h"

namespace berth::io {

std::string text_cell(std::string_view text) {
  const bool looks_like_formula = trimmed(text).find_first_of("=+-@") == 0 && !parse_number(text);
  std::string cell = (looks_like_formula ? "'" : "") + std::string(text);
  if (cell.find_first_of(",;\"\t\r\n") == std::string::npos) return cell;
  std::string quoted(csv_write(nullptr, 0, cell.data(), cell.size()), '\0');
  csv_write(quoted.data(), quoted.size(), cell.data(), cell.size());
  return quoted;
}

}  // namespace berth::io
