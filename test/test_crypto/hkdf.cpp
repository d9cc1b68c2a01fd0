#include "vreg/crypto/Hkdf.h"

#include <sodium.h>

#include "Inputs.h"
#include "vreg/crypto/Sha256.h"

using namespace test;
using namespace vreg::detail;

namespace {

Bytes sodiumHmac(Bytes key, const Bytes& message) {
  key.reserve(1);  // libsodium takes no null key.
  crypto_auth_hmacsha256_state state;
  crypto_auth_hmacsha256_init(&state, key.data(), key.size());
  crypto_auth_hmacsha256_update(&state, message.data(), message.size());
  Bytes mac(32);
  crypto_auth_hmacsha256_final(&state, mac.data());
  return mac;
}

Bytes sodiumHkdf(size_t size, const Bytes& salt, const Bytes& input, const Bytes& info) {
  const Bytes key = sodiumHmac(salt, input);
  Bytes out, block;
  for (uint8_t n = 1; out.size() < size; n++) {
    block = sodiumHmac(key, block + info + Bytes{n});
    out = out + block;
  }
  out.resize(size);
  return out;
}

}  // namespace

TEST_CASE("SHA-256 agrees with libsodium however the input is split, also in place") {
  for (size_t size = 0; size <= 300; size++) {
    Bytes message = randomBytes(size + 32), expected(32);
    crypto_hash_sha256(expected.data(), message.data(), size);
    const size_t cut = size == 0 ? 0 : message.back() % size;
    const Span parts[] = {{message.data(), cut}, {nullptr, 0}, {&message[cut], size - cut}};
    sha256(message.data(), parts, 3);
    REQUIRE(toHex(message.data(), 32) == toHex(expected));
  }
}

TEST_CASE("HKDF agrees with libsodium's HMAC for salts shorter and longer than a block") {
  for (size_t saltSize = 0; saltSize <= 130; saltSize++) {
    const Bytes salt = randomBytes(saltSize), input = randomBytes(32),
                info = randomBytes(saltSize % 50);
    Bytes out(64);
    hkdf(sha256, out.data(), out.size(), spanOf(salt), spanOf(input), spanOf(info));
    REQUIRE(out == sodiumHkdf(out.size(), salt, input, info));
  }
}

TEST_CASE("HKDF gives the output of RFC 5869's first case") {
  Bytes out(42);
  hkdf(sha256, out.data(), out.size(), spanOf(fromHex("000102030405060708090a0b0c")),
       spanOf(Bytes(22, 0x0b)), spanOf(fromHex("f0f1f2f3f4f5f6f7f8f9")));
  CHECK(toHex(out) ==
        "3cb25f25faacd57a90434f64d0362f2a2d2d0a90cf1a5a4c5db02d56ecc4c5bf34007208d5b887185865");
}

TEST_CASE("HKDF agrees with one built on libsodium, up to the longest output") {
  for (size_t size : {0, 1, 31, 32, 33, 64, 96, 100, 255 * 32}) {
    for (size_t other : {0, 1, 32, 64, 65}) {
      const Bytes salt = randomBytes(other), input = randomBytes(65 - other),
                  info = randomBytes(other);
      Bytes out(size);
      hkdf(sha256, out.data(), size, spanOf(salt), spanOf(input), spanOf(info));
      REQUIRE(out == sodiumHkdf(size, salt, input, info));
    }
  }
}

TEST_CASE("HKDF may write over its salt and input") {
  const Bytes salt = randomBytes(32), input = randomBytes(32);
  Bytes both = salt + input;
  hkdf(sha256, both.data(), 64, {both.data(), 32}, {&both[32], 32}, {nullptr, 0});
  CHECK(both == sodiumHkdf(64, salt, input, {}));
}
