// A device whose registers a hub can see.
#pragma once

#include "../channel/Endpoint.h"
#include "Courier.h"
#include "RequestHandler.h"

namespace vreg {

/// A Node of any size. Declare a Node or a BasicNode; take this in functions.
class NodeBase : public detail::Endpoint {
 public:
  /// Checks the id, the key and the registers, and gathers randomness, which may block and write
  /// flash. It does not wait for the hub. Call it from setup(), after the port's own begin(). A
  /// later call does nothing, unless the id or the key has changed: then it starts afresh with
  /// both.
  Status begin() {
    start();
    return status();
  }

  /// Does all the work, and runs write handlers. Call it from loop(), at least every 10 seconds.
  /// It computes only briefly, and blocks for as long as the port takes to accept its frames.
  /// Until begin() has succeeded, it only prints the status on the node's port, every 5 seconds.
  void update();

  /// When printed, it also names the register that stopped begin().
  Status status() const;

  /// A version of up to 64 bytes for the hub to show. It must outlive the node. Call it before
  /// begin().
  void setFirmware(const char* version) {
    if (!channel_.running()) registers_.setFirmware(version);
  }

  /// The link beneath, for its counters and trace, and to send frames of your own.
  FrameLinkBase& link() { return link_; }

 protected:
  /// What a frame needs around one value, and around a group's results.
  static constexpr size_t kValueOverhead = 56;
  static constexpr size_t kResultsOverhead = detail::kUplinkOverhead + 8;

  struct Storage {
    Stream& port;
    FrameLinkBase& link;
    detail::NoiseWorkspace& buffer;
    uint8_t* results;
    size_t resultsSize;
    uint8_t* outbox;
    size_t outboxSize;
  };

  NodeBase(const Storage& storage, const char* deviceId, const char* key,
           const detail::Suite& suite);
  ~NodeBase() = default;

 private:
  friend class detail::Register;

  void start();
  void abandon();
  void complain();

  Terms openSession() override;
  void handleRecord(uint8_t type, detail::Reader& body) override;
  bool writeRecords(detail::Writer& out, uint32_t now) override;

  Print& port_;
  FrameLinkBase& link_;
  uint32_t complainedAt_ = 0;
  detail::RegisterList registers_;
  detail::Outbox outbox_;
  detail::Reporter reporter_;
  detail::Courier courier_;
  detail::RequestHandler requests_;
};

/// A node whose frames hold up to `FrameSize` bytes, and so its values 56 fewer, and whose outbox
/// has `OutboxSize` bytes, where a reading takes 6 beside its value. The port and the two strings
/// must outlive it.
template <size_t FrameSize, size_t OutboxSize>
class BasicNode : public NodeBase {
  static_assert(FrameSize >= kSmallestFrame, "A Node needs frames of 128 bytes or more");
  static_assert(OutboxSize >= FrameSize, "The outbox must be at least as large as a frame");
  static_assert(OutboxSize <= 131072, "The outbox holds at most 128 KB");

 public:
  BasicNode(Stream& port, const char* deviceId, const char* key,
            const detail::Suite& suite = ChaChaPoly)
      : NodeBase(Storage{port, frames_, buffer_.handshake, results_, sizeof results_, readings_,
                         OutboxSize},
                 deviceId, key, suite),
        frames_(port) {}

 private:
  BasicFrameLink<FrameSize> frames_;
  detail::SendBuffer<FrameSize> buffer_;
  uint8_t results_[FrameSize - kResultsOverhead];
  uint8_t readings_[OutboxSize];
};

using Node = BasicNode<256, 1024>;

}  // namespace vreg
