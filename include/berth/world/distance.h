// Distances from one straight move to the shapes of the world. They cover the whole move, so that
// a fast vehicle cannot jump a thin wall. A gap is negative inside a shape.
#pragma once

#include "berth/math/vec.h"

namespace berth {

template <class T>
struct Segment {
  Vec<T, 2> from;
  Vec<T, 2> along;
  T inverse_squared_length;
};

template <class T>
BERTH_HD Segment<T> make_segment(const Vec<T, 2>& from, const Vec<T, 2>& to) {
  const Vec<T, 2> along = to - from;
  return {from, along, T(1.0F) / (squared_norm(along) + T(1e-20F))};
}

template <class T, class Scalar>
BERTH_HD T squared_distance(const Segment<Scalar>& segment, const Vec<T, 2>& point) {
  const Vec<T, 2> along = take<T, 2>(segment.along);
  const Vec<T, 2> offset = point - take<T, 2>(segment.from);
  const T share = clamped(dot(offset, along) * segment.inverse_squared_length, T(0.0F), T(1.0F));
  return squared_norm(offset - share * along);
}

template <class T>
BERTH_HD T disc_gap(const Vec<T, 2>& from, const Vec<T, 2>& to, const Vec<T, 2>& center, T radius) {
  return square_root(squared_distance(make_segment(from, to), center)) - radius;
}

/// Leaves out the distance from `from` itself to an edge: it ended the move before.
template <class T, class Scalar>
BERTH_HD T polygon_gap(const Vec<T, 2>& from, const Vec<T, 2>& to, const Vec<Scalar, 2>* vertices,
                       int count) {
  constexpr float kCrossingGap = -0.01F;  // a move that cuts through has no depth of its own
  const T zero(0.0F);
  const Segment<T> move = make_segment(from, to);
  T end_to_edges(kFloatInfinity);
  T move_to_corners(kFloatInfinity);
  MaskOf<T> inside = end_to_edges < zero;  // false
  MaskOf<T> crossed = inside;
  Vec<Scalar, 2> previous = vertices[count - 1];
  for (int i = 0; i < count; previous = vertices[i++]) {
    const Segment<Scalar> edge = make_segment(previous, vertices[i]);
    const Vec<T, 2> tail = take<T, 2>(previous);
    const Vec<T, 2> head = take<T, 2>(vertices[i]);
    const Vec<T, 2> along = take<T, 2>(edge.along);
    end_to_edges = minimum(end_to_edges, squared_distance(edge, to));
    move_to_corners = minimum(move_to_corners, squared_distance(move, head));

    const MaskOf<T> ends_left = cross(along, to - tail) > zero;
    const MaskOf<T> head_above = head[1] > to[1];
    inside = inside != (((tail[1] > to[1]) != head_above) && (ends_left != !head_above));
    crossed =
        crossed ||
        (((cross(along, from - tail) > zero) != ends_left) &&
         ((cross(move.along, tail - from) > zero) != (cross(move.along, head - from) > zero)));
  }
  const T distance =
      square_root(choose(inside, end_to_edges, minimum(end_to_edges, move_to_corners)));
  return choose(inside, -distance, choose(crossed, T(kCrossingGap), distance));
}

/// The gap from `point` to the nearest face of a box that it should stay in.
template <class T, int N, class Corner>
BERTH_HD T fence_gap(const Vec<T, N>& point, const Corner& min, const Corner& max) {
  T gap(kFloatInfinity);
  for (int axis = 0; axis < N; ++axis) {
    gap = minimum(gap, minimum(point[axis] - min[axis], max[axis] - point[axis]));
  }
  return gap;
}

}  // namespace berth
