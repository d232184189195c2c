// What a real flight is sent: MAVLink's bytes, the people feed's messages, and addresses.
#include <mavlink/common/mavlink.h>

#include <algorithm>
#include <array>

#include "flight/endpoint.h"
#include "flight/people_feed.h"
#include "flight/wire.h"
#include "harness.h"

namespace berth::fuzz {
namespace {

/// A frame with a right checksum, which chance would seldom find. The first two bytes are its kind.
std::string frame_of(std::string_view bytes) {
  mavlink_message_t message{};
  message.msgid = static_cast<std::uint8_t>(bytes[0]) + 256 * (bytes[1] & 1);
  const auto size = static_cast<std::uint8_t>(
      bytes.copy(_MAV_PAYLOAD_NON_CONST(&message), MAVLINK_MAX_PAYLOAD_LEN, 2));
  mavlink_status_t status{};
  mavlink_finalize_message_buffer(&message, 1, 1, &status, size, size,
                                  mavlink_get_crc_extra(&message));
  std::array<std::uint8_t, MAVLINK_MAX_PACKET_LEN> frame{};
  return {frame.begin(), frame.begin() + mavlink_msg_to_send_buffer(frame.data(), &message)};
}

void try_mavlink(std::string_view bytes) {
  flight::Decoder decoder;
  if (bytes.size() >= 2) decoder.decode(frame_of(bytes));
  const std::size_t half = bytes.size() / 2;
  const std::size_t first = decoder.decode(bytes.substr(0, half)).size();
  expect(
      first + decoder.decode(bytes.substr(half)).size() == flight::Decoder().decode(bytes).size(),
      "it does not matter how the bytes are split");
}

/// Each form feed starts another message.
void try_people(std::string_view bytes) {
  flight::PeopleFeed feed;
  for (int tick = 0; !bytes.empty(); ++tick) {
    const std::string_view message = bytes.substr(0, bytes.find('\f'));
    bytes.remove_prefix(std::min(bytes.size(), message.size() + 1));
    feed.hear(message, 0.4 * tick);
    for (const flight::Sighting& sighting : feed.at(0.4 * tick)) {
      expect(Range{-1e10, 1e10}.holds(sighting.person.position), "everyone has a position");
    }
  }
}

}  // namespace

void try_input(std::string_view bytes) {
  if (bytes.starts_with('{')) return try_people(bytes);
  try_mavlink(bytes);
  const std::string text(bytes);
  const flight::Endpoint endpoint = bytes.starts_with('@') ? flight::people_endpoint(text.substr(1))
                                                           : flight::link_endpoint(text);
  expect(endpoint.kind == flight::Endpoint::Kind::serial || Range{1, 65'535}.holds(endpoint.number),
         "a port is in range");
}

}  // namespace berth::fuzz
