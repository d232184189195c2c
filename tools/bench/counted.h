// A number with no value, that counts the vector instructions which a formula asks for.
#pragma once

#include <type_traits>
#include <vector>

namespace berth::bench {

/// It stands for floats and for their bits. What is the same in every lane costs nothing, and nor
/// does a product that is only added to something, since the two fuse.
class Counted {
 public:
  static inline long instructions = 0;

  Counted() = default;
  template <class Scalar, class = std::enable_if_t<std::is_arithmetic_v<Scalar>>>
  Counted(Scalar /*value*/) {}
  static Counted varying() {
    Counted result;
    result.varies_ = true;
    return result;
  }

  friend Counted operator*(const Counted& a, const Counted& b) {
    if (!a.varies_ && !b.varies_) return a;
    a.compute();
    b.compute();
    return product();
  }
  friend Counted operator/(const Counted& a, const Counted& b) { return count(a, b); }
  friend Counted operator+(const Counted& a, const Counted& b) {
    if (a.is_put_off()) return count(varying(), b);
    return count(a, b.is_put_off() ? varying() : b);
  }
  friend Counted operator-(const Counted& a, const Counted& b) { return a + b; }
  friend Counted& operator+=(Counted& a, const Counted& b) { return a = a + b; }
  friend Counted operator&(const Counted& a, const Counted& b) { return count(a, b); }
  friend Counted operator|(const Counted& a, const Counted& b) { return count(a, b); }
  friend Counted operator^(const Counted& a, const Counted& b) { return count(a, b); }
  friend Counted operator<<(const Counted& a, int bits) { return count(a, bits); }
  friend Counted operator>>(const Counted& a, int bits) { return count(a, bits); }
  friend Counted minimum(const Counted& a, const Counted& b) { return count(a, b); }
  friend Counted maximum(const Counted& a, const Counted& b) { return count(a, b); }
  friend Counted magnitude(const Counted& a) { return count(a, a); }
  friend Counted square_root(const Counted& a) { return count(a, a); }
  friend Counted over_root(const Counted& factor, const Counted& a) {
    const Counted guess = count(a, a);
    return ((0.5F * factor) * guess) * (3 - (a * guess) * guess);
  }
  friend Counted signed_value(const Counted& a) { return count(a, a); }
  friend Counted bits_of(const Counted& a) {
    a.compute();
    return a;
  }
  friend Counted from_bits(const Counted& a) { return bits_of(a); }

 private:
  /// A product costs nothing until its own value is needed, and then only once.
  static Counted product() {
    Counted result = varying();
    result.product_ = put_off.size();
    put_off.push_back(true);
    return result;
  }

  [[nodiscard]] bool is_put_off() const { return put_off[product_]; }

  void compute() const {
    if (is_put_off()) ++instructions;
    put_off[product_] = false;
  }

  static Counted count(const Counted& a, const Counted& b) {
    if (!a.varies_ && !b.varies_) return a;
    a.compute();
    b.compute();
    ++instructions;
    return varying();
  }

  static inline std::vector<bool> put_off{false};  // for each product; 0 stands for none

  bool varies_ = false;
  std::size_t product_ = 0;
};

}  // namespace berth::bench
