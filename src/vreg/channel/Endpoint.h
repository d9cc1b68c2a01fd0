// What a SecureChannel and a Node have in common.
#pragma once

#include "Channel.h"

namespace vreg {
namespace detail {

class Endpoint : protected ChannelUser {
 public:
  Endpoint(const Endpoint&) = delete;
  Endpoint& operator=(const Endpoint&) = delete;

  /// Whether the hub has answered lately. It turns false 15 s after an answer fails to come.
  bool connected() const { return channel_.status() == Status::Online; }

  const ChannelCounters& counters() const { return channel_.counters(); }

  /// Replaces the board's own source of randomness. Call it before begin().
  void setEntropySource(EntropySource source) { channel_.setEntropySource(source); }

  /// How often an idle device reports: 1 to 3600 seconds, 10 by default. The hub calls it offline
  /// 20 s after a heartbeat is due. Call it before begin().
  void setHeartbeat(uint32_t seconds) { channel_.setHeartbeat(seconds); }

  /// How many bytes the port can hold between two calls of update(): 63 by default and at least.
  /// More makes long writes faster. Call it before begin().
  void setReceiveWindow(size_t bytes) { channel_.setReceiveWindow(bytes); }

 protected:
  Endpoint(FrameLinkBase& link, NoiseWorkspace& buffer, const char* deviceId, const char* key,
           const Suite& suite)
      : channel_(link, *this, buffer, deviceId, key, suite) {}
  ~Endpoint() = default;

  /// Enough for a Hello with the longest id.
  static constexpr size_t kSmallestFrame = 128;

  Channel channel_;
};

}  // namespace detail
}  // namespace vreg
