#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>

#include "berth/math/range.h"

namespace berth::io {

/// For files whose every word is kept in memory.
inline constexpr long kMostStoredWords = 10'000'000;

/// The shortest text that reads back as `value`.
void append_exactly(std::string& text, double value);

/// Reads Cassandra's formats a word at a time. `:` and `*` are words; `#` starts a comment.
class PomdpWords {
 public:
  explicit PomdpWords(std::filesystem::path path,
                      long most_words = std::numeric_limits<long>::max());
  PomdpWords(const PomdpWords&) = delete;
  PomdpWords& operator=(const PomdpWords&) = delete;

  /// The word `ahead` places after the next one; empty past the end.
  [[nodiscard]] std::string_view peek(int ahead = 0) const;
  [[nodiscard]] bool at_end() const { return next_.word.empty(); }
  /// Keywords are given in lower case, and match in any.
  [[nodiscard]] bool at(std::string_view keyword, int ahead = 0) const;
  [[nodiscard]] bool at_number(int ahead = 0) const;

  std::string_view take();
  bool take_if(std::string_view keyword);
  /// `what` is for the message, as in "a probability".
  double take_number(std::string_view what, const Range& range);
  int take_integer(std::string_view what, const Range& range);

  /// Of the word last taken.
  [[nodiscard]] int line() const { return line_; }
  [[nodiscard]] int next_line() const { return next_.line; }
  /// Line 0 stands for the whole file.
  [[noreturn]] void reject(int line, std::string_view reason) const;
  [[noreturn]] void reject_next(std::string_view expected) const;

 private:
  struct Place {
    std::string_view word;
    std::string_view rest;
    int line;
  };

  static Place after(Place place);

  std::filesystem::path path_;
  std::string text_;
  Place next_;
  int line_ = 0;
  long most_words_;
  long words_taken_ = 0;
};

}  // namespace berth::io
