#include "pomdp_words.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "berth/io/input_error.h"
#include "berth/io/text.h"

namespace berth::io {
namespace {

constexpr std::size_t kMostMebibytes = 256;

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_mark(char c) { return c == ':' || c == '*'; }
bool is_sign(std::string_view word) { return word == "-" || word == "+"; }

}  // namespace

void append_exactly(std::string& text, double value) {
  std::array<char, 32> digits{};
  text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr);
}

PomdpWords::PomdpWords(std::filesystem::path path, long most_words)
    : path_(std::move(path)),
      text_(read_text(path_, kMostMebibytes)),
      next_(after({{}, text_, 1})),
      most_words_(most_words) {}

PomdpWords::Place PomdpWords::after(Place place) {
  std::string_view& rest = place.rest;
  while (!rest.empty() && (is_space(rest[0]) || rest[0] == '#')) {
    if (rest[0] == '#' || rest[0] == '\n' || rest[0] == '\r') {
      take_line(rest);
      ++place.line;
    } else {
      rest.remove_prefix(1);
    }
  }
  const auto ends_word = [](char c) { return is_space(c) || is_mark(c) || c == '#'; };
  const std::size_t size = std::find_if(rest.begin(), rest.end(), ends_word) - rest.begin();
  place.word = rest.substr(0, std::max<std::size_t>(size, 1));
  rest.remove_prefix(place.word.size());
  return place;
}

std::string_view PomdpWords::peek(int ahead) const {
  Place place = next_;
  for (int i = 0; i < ahead; ++i) place = after(place);
  return place.word;
}

bool PomdpWords::at(std::string_view keyword, int ahead) const {
  return same_but_for_case(peek(ahead), keyword);
}

bool PomdpWords::at_number(int ahead) const {
  return peek(ahead).substr(0, 1).find_first_of("0123456789+-.") == 0;
}

std::string_view PomdpWords::take() {
  line_ = next_.line;
  if (++words_taken_ > most_words_) {
    reject(line_, "has more names and numbers than the limit of " + std::to_string(most_words_));
  }
  return std::exchange(next_, after(next_)).word;
}

bool PomdpWords::take_if(std::string_view keyword) {
  if (!at(keyword)) return false;
  take();
  return true;
}

double PomdpWords::take_number(std::string_view what, const Range& range) {
  // The grammar lets a sign stand apart from its number.
  const double sign = is_sign(peek()) && take() == "-" ? -1 : 1;
  const std::optional<double> size = parse_number(peek());
  if (!size) reject_next(what);
  take();
  const double value = sign * *size;
  if (!range.holds(value)) {
    reject(line_, text_of(value) + " is not " + std::string(what) + ", which " + range.rule());
  }
  return value;
}

int PomdpWords::take_integer(std::string_view what, const Range& range) {
  const double value = take_number(what, range);
  if (value != std::floor(value)) {
    reject(line_, text_of(value) + " is not " + std::string(what) + ", which is a whole number");
  }
  return static_cast<int>(value);
}

void PomdpWords::reject(int line, std::string_view reason) const {
  throw InputError(path_.string() + (line > 0 ? ":" + std::to_string(line) : "") + ": " +
                   std::string(reason));
}

void PomdpWords::reject_next(std::string_view expected) const {
  const std::string found = at_end() ? "the end of the file" : "`" + excerpt(peek()) + "`";
  const bool has_comma = at_number() && peek().find(',') != std::string_view::npos;
  reject(at_end() ? line_ : next_.line,
         "expected " + std::string(expected) + ", but found " + found +
             (has_comma ? "; write decimal points, and only spaces between numbers" : ""));
}

}  // namespace berth::io
