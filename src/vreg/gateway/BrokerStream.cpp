#include "BrokerStream.h"

namespace vreg {
namespace detail {

int BrokerStream::available() {
  if (down_.empty()) {
    keepConnected();
    for (int turn = 0; turn < kMaxTurns && down_.empty(); turn++) {
      const bool published = publishNext();
      if (!receiveNext() && !published) break;
    }
  }
  return down_.empty() ? 0 : static_cast<int>(down_.front().size);
}

int BrokerStream::peek() {
  return available() > 0 ? down_.front().data[0] : -1;
}

int BrokerStream::read() {
  const int byte = peek();
  if (byte >= 0 && down_.consume(1, clock_())) counters_.framesDown++;
  return byte;
}

void BrokerStream::accept(const Frame& frame) {
  if (!down_.push(wireBytes(frame), clock_())) counters_.overflowed++;
}

void BrokerStream::Uplink::accept(const Frame& frame) {
  stream.queueUp(frame);
  stream.publishNext();
}

}  // namespace detail
}  // namespace vreg
