// All the hardware: gateways, each with two boards, and the order in which they run.
#pragma once

#include "Board.h"
#include "Gateway.h"

namespace soak {

class Field {
 public:
  Field(uint64_t seed, size_t gatewayCount) : dice_(seed) {
    for (size_t i = 0; i < gatewayCount; i++) {
      for (Uart& uart : gateways.emplace_back(i, dice_).uarts) {
        Uart::join(uart, boards.emplace_back(boards.size(), dice_).uart);
      }
    }
  }

  Gateway& gatewayOf(const Board& board) { return gateways[board.index / Gateway::kPorts]; }
  Uart& farEnd(const Board& board) { return gatewayOf(board).uarts[board.index % Gateway::kPorts]; }

  /// Runs until `end`, or until there is something for the broker or `noteBytes` of notes.
  void run(double end, size_t noteBytes) {
    while (notes.size() < noteBytes) {
      Board& board = earliest(boards);
      Gateway& gateway = earliest(gateways);
      Chip& next = board.wakeAt <= gateway.wakeAt ? static_cast<Chip&>(board) : gateway;
      now = std::min(next.wakeAt, end);
      if (next.wakeAt >= end) return;

      Chip::running = &next;
      next.time = now;
      if (&next == &board) {
        board.pass();
        if (farEnd(board).busy()) gatewayOf(board).rouse(now);
      } else if (gateway.pass()) {
        return;
      }
    }
  }

  double now = 0;
  std::deque<Gateway> gateways;
  std::deque<Board> boards;

 private:
  template <typename Kind>
  static Kind& earliest(std::deque<Kind>& chips) {
    return *std::min_element(chips.begin(), chips.end(),
                             [](const Chip& a, const Chip& b) { return a.wakeAt < b.wakeAt; });
  }

  Dice dice_;
};

}  // namespace soak
