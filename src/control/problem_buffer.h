#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <new>
#include <vector>

#include "berth/control/kernel/problem.h"

namespace berth::control {

/// The memory of a `Problem` and its arrays.
class ProblemBuffer {
 public:
  /// What `count` elements take up, with their padding.
  template <class Element>
  static constexpr std::size_t room_for(int count) {
    const std::size_t bytes = sizeof(Element) * static_cast<std::size_t>(count);
    return (bytes + sizeof(Block) - 1) / sizeof(Block) * sizeof(Block);
  }

  explicit ProblemBuffer(std::size_t array_bytes)
      : blocks_((sizeof(Problem) + array_bytes) / sizeof(Block)) {
    new (blocks_.data()) Problem{};
    problem().bytes = sizeof(Problem);
  }

  Problem& problem() noexcept { return *at<Problem>(0); }
  [[nodiscard]] std::size_t capacity() const noexcept { return blocks_.size() * sizeof(Block); }

  template <class Element>
  Slice<Element> append(int count) noexcept {
    const Slice<Element> slice{problem().bytes, count};
    problem().bytes += static_cast<int>(room_for<Element>(count));
    assert(static_cast<std::size_t>(problem().bytes) <= capacity());
    return slice;
  }

  template <class Element>
  Element* at(int offset) noexcept {
    return reinterpret_cast<Element*>(reinterpret_cast<std::byte*>(blocks_.data()) + offset);
  }

  template <class Element>
  Element* at(const Slice<Element>& slice) noexcept {
    return at<Element>(slice.offset);
  }

 private:
  struct alignas(kProblemAlignment) Block {
    std::array<std::byte, kProblemAlignment> bytes;
  };

  std::vector<Block> blocks_;
};

}  // namespace berth::control
