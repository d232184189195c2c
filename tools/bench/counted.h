// A number with no value, that counts the vector instructions which a formula asks for.
#pragma once

#include <type_traits>

namespace berth::bench {

/// It stands for floats and for their bits. What is the same in every lane costs nothing, and nor
/// does adding to a product, since the two fuse.
class Counted {
 public:
  static inline long instructions = 0;

  Counted() = default;
  template <class Scalar, class = std::enable_if_t<std::is_arithmetic_v<Scalar>>>
  Counted(Scalar /*value*/) {}
  static Counted varying() { return Counted(Kind::varying); }

  friend Counted operator*(Counted a, Counted b) { return count(a, b, Kind::product); }
  friend Counted operator/(Counted a, Counted b) { return count(a, b); }
  friend Counted operator+(Counted a, Counted b) {
    return a.kind_ == Kind::product || b.kind_ == Kind::product ? varying() : count(a, b);
  }
  friend Counted operator-(Counted a, Counted b) { return a + b; }
  friend Counted& operator+=(Counted& a, Counted b) { return a = a + b; }
  friend Counted operator&(Counted a, Counted b) { return count(a, b); }
  friend Counted operator|(Counted a, Counted b) { return count(a, b); }
  friend Counted operator^(Counted a, Counted b) { return count(a, b); }
  friend Counted operator<<(Counted a, int bits) { return count(a, bits); }
  friend Counted operator>>(Counted a, int bits) { return count(a, bits); }
  friend Counted minimum(Counted a, Counted b) { return count(a, b); }
  friend Counted maximum(Counted a, Counted b) { return count(a, b); }
  friend Counted magnitude(Counted a) { return count(a, a); }
  friend Counted square_root(Counted a) { return count(a, a); }
  friend Counted over_root(Counted factor, Counted a) {
    const Counted guess = count(a, a);
    return ((0.5F * factor) * guess) * (3 - (a * guess) * guess);
  }
  friend Counted signed_value(Counted a) { return count(a, a); }
  friend Counted bits_of(Counted a) { return a.kind_ == Kind::uniform ? a : varying(); }
  friend Counted from_bits(Counted a) { return bits_of(a); }

 private:
  enum class Kind { uniform, varying, product };

  explicit Counted(Kind kind) : kind_(kind) {}

  static Counted count(Counted a, Counted b, Kind result = Kind::varying) {
    if (a.kind_ == Kind::uniform && b.kind_ == Kind::uniform) return a;
    ++instructions;
    return Counted(result);
  }

  Kind kind_ = Kind::uniform;
};

}  // namespace berth::bench
