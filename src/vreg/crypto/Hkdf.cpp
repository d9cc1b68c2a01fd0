#include "Hkdf.h"

namespace vreg {
namespace detail {

void hmac(HashFunction hash, uint8_t mac[kHashSize], Span key, const Span* parts, size_t count) {
  if (count > kMaxHmacParts) __builtin_trap();  // A bug in the library: no input leads here.
  constexpr uint8_t kInnerPad = 0x36;
  constexpr uint8_t kOuterPad = 0x5C;

  uint8_t block[kHmacBlockSize];
  Span message[1 + kMaxHmacParts];
  if (key.size > sizeof block) {
    message[0] = key;
    hash(block, message, 1);
    key = {block, kHashSize};
  }
  for (size_t i = 0; i < sizeof block; i++) block[i] = (i < key.size ? key.data[i] : 0) ^ kInnerPad;
  message[0] = {block, sizeof block};
  for (size_t i = 0; i < count; i++) message[1 + i] = parts[i];
  hash(mac, message, 1 + count);

  for (uint8_t& byte : block) byte ^= kInnerPad ^ kOuterPad;
  message[1] = {mac, kHashSize};
  hash(mac, message, 2);
  wipe(block, sizeof block);
}

void hkdf(HashFunction hash, uint8_t* out, size_t size, Span salt, Span input, Span info) {
  uint8_t key[kHashSize];
  hmac(hash, key, salt, &input, 1);

  // T(n) = HMAC(key, T(n - 1) | info | n), where T(0) is empty.
  uint8_t block[kHashSize];
  uint8_t n = 0;
  Span parts[] = {{block, 0}, info, {&n, 1}};
  for (size_t i = 0; i < size; i++) {
    if (i % kHashSize == 0) {
      n++;
      hmac(hash, block, {key, sizeof key}, parts, 3);
      parts[0].size = sizeof block;
    }
    out[i] = block[i % kHashSize];
  }
  wipe(key, sizeof key);
  wipe(block, sizeof block);
}

}  // namespace detail
}  // namespace vreg
