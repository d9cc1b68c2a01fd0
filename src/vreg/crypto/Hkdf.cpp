#include "Hkdf.h"

namespace vreg {
namespace detail {
namespace {

constexpr size_t kBlockSize = 64;  // Whatever the hash.
constexpr uint32_t kInnerPad = 0x36363636;
constexpr uint32_t kOuterPad = 0x5C5C5C5C;

/// RFC 2104, over a message of up to three parts.
struct Hmac {
  Span parts[4];  ///< The padded key, and then the message.
  HashFunction hash;
  uint32_t block[kBlockSize / 4];

  __attribute__((noinline)) void addPad(uint32_t pad) {
    for (uint32_t& word : block) word ^= pad;
  }

  void setKey(const Span& key) {
    uint8_t* bytes = reinterpret_cast<uint8_t*>(block);
    memset(block, 0, sizeof block);
    if (key.size > sizeof block) {
      hash(bytes, &key, 1);
    } else if (key.size > 0) {
      memcpy(block, key.data, key.size);
    }
    addPad(kInnerPad);
    parts[0] = {bytes, sizeof block};
  }

  /// Afterwards the key is still set, and `mac` is the message's first part.
  void authenticate(uint8_t mac[kHashSize], size_t count) {
    hash(mac, parts, 1 + count);
    addPad(kInnerPad ^ kOuterPad);
    parts[1] = {mac, kHashSize};
    hash(mac, parts, 2);
    addPad(kInnerPad ^ kOuterPad);
  }
};

}  // namespace

void hkdf(HashFunction hash, uint8_t* out, size_t size, Span salt, Span input, Span info) {
  uint8_t block[kHashSize];
  Hmac state;
  state.hash = hash;
  state.setKey(salt);
  state.parts[1] = input;
  state.authenticate(block, 1);
  state.setKey(state.parts[1]);

  // T(n) = HMAC(key, T(n - 1) | info | n), where T(0) is empty.
  uint8_t n = 0;
  state.parts[1].size = 0;
  state.parts[2] = info;
  state.parts[3] = {&n, 1};
  for (size_t done = 0; done < size; done += kHashSize) {
    n++;
    state.authenticate(block, 3);
    memcpy(out + done, block, size - done < kHashSize ? size - done : kHashSize);
  }
  wipe(state.block, sizeof state.block);
  wipe(block, sizeof block);
}

}  // namespace detail
}  // namespace vreg
