#include "date_time.h"

#include <charconv>
#include <chrono>

#include "berth/io/text.h"

namespace berth::io {
namespace {

/// Takes parts off the front of a text. After any part fails, `good` stays false.
struct Scanner {
  std::string_view rest;
  bool good = true;

  bool skips(std::string_view any_of) {
    if (rest.empty() || any_of.find(rest.front()) == std::string_view::npos) return false;
    rest.remove_prefix(1);
    return true;
  }

  int whole(std::size_t most_digits, int highest, std::string_view then_any_of = {}) {
    unsigned value = 0;
    const std::string_view digits = rest.substr(0, most_digits);
    const auto [end, error] = std::from_chars(digits.begin(), digits.end(), value);
    rest.remove_prefix(end - digits.begin());
    good = good && error == std::errc{} && static_cast<int>(value) <= highest &&
           (then_any_of.empty() || skips(then_any_of));
    return static_cast<int>(value);
  }

  double fraction() {
    double digits = 0;
    double scale = 1;
    for (; !rest.empty() && rest.front() >= '0' && rest.front() <= '9'; rest.remove_prefix(1)) {
      if (scale > 1e15) continue;  // finer than a double can tell
      digits = 10 * digits + (rest.front() - '0');
      scale *= 10;
    }
    return digits / scale;
  }
};

double take_date(Scanner& scanner) {
  const std::chrono::year year(scanner.whole(4, 9999, "-/."));
  const std::chrono::month month(scanner.whole(2, 12, "-/."));
  const std::chrono::year_month_day date(year, month,
                                         std::chrono::day(scanner.whole(2, 31, "T _")));
  scanner.good = scanner.good && date.ok();
  return std::chrono::duration<double>(std::chrono::sys_days(date).time_since_epoch()).count();
}

double take_zone(Scanner& scanner) {
  scanner.rest = trimmed(scanner.rest);
  if (scanner.rest == "Z" || scanner.rest == "UTC") scanner.rest = {};
  const double sign = scanner.rest.starts_with('-') ? -1 : 1;
  if (!scanner.skips("+-")) return 0;
  const int hours = scanner.whole(2, 23);
  scanner.skips(":");
  return sign * (3600 * hours + 60 * (scanner.rest.empty() ? 0 : scanner.whole(2, 59)));
}

}  // namespace

std::optional<double> parse_date_time(std::string_view text) {
  Scanner scanner{text};
  double seconds = text.find_first_not_of("0123456789") == 4 ? take_date(scanner) : 0;
  seconds += 3600 * scanner.whole(2, 23, ":");
  seconds += 60 * scanner.whole(2, 59, ":");
  seconds += scanner.whole(2, 60);
  if (scanner.skips(".,")) seconds += scanner.fraction();
  seconds -= take_zone(scanner);
  if (!scanner.good || !scanner.rest.empty()) return std::nullopt;
  return seconds;
}

}  // namespace berth::io
