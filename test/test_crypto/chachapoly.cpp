#include <sodium.h>

#include "Inputs.h"
#include "vreg/crypto/ChaCha20.h"
#include "vreg/crypto/ChaChaPoly.h"
#include "vreg/crypto/Poly1305.h"

using namespace test;
using namespace vreg::detail;

namespace {

Bytes sodiumSeal(const Bytes& message, const Bytes& aad, const Bytes& key, const Bytes& nonce) {
  Bytes sealed(message.size() + 16);
  crypto_aead_chacha20poly1305_ietf_encrypt(sealed.data(), nullptr, message.data(), message.size(),
                                            aad.data(), aad.size(), nullptr, nonce.data(),
                                            key.data());
  return sealed;
}

/// Each buffer starts `offset` bytes into its allocation and ends with it, where ASan watches.
void checkAgainstSodium(size_t size, size_t aadSize, size_t offset) {
  CAPTURE(size);
  CAPTURE(aadSize);
  CAPTURE(offset);
  const Bytes gap(offset), message = randomBytes(size), aad = randomBytes(aadSize);
  const Bytes key = randomBytes(32), nonce = randomBytes(12);
  const Bytes expected = gap + sodiumSeal(message, aad, key, nonce);
  const Bytes in = gap + message, a = gap + aad, k = gap + key, n = gap + nonce;
  const auto run = [&](auto function, Bytes& to, const Bytes& from) {
    return function(to.data() + offset, from.data() + offset, size, a.data() + offset, aadSize,
                    k.data() + offset, n.data() + offset);
  };

  Bytes sealed(expected.size()), opened(in.size());
  run(chachaPolySeal, sealed, in);
  REQUIRE(sealed == expected);
  REQUIRE(run(chachaPolyOpen, opened, sealed));
  REQUIRE(opened == in);

  Bytes inPlace = in + Bytes(16);
  run(chachaPolySeal, inPlace, inPlace);
  REQUIRE(inPlace == expected);
  REQUIRE(run(chachaPolyOpen, inPlace, inPlace));
  inPlace.resize(in.size());
  REQUIRE(inPlace == in);
}

Bytes poly1305(const Bytes& key, const Bytes& message) {
  Poly1305 mac(key.data());
  mac.addPadded(message.data(), message.size());
  Bytes tag(16);
  mac.finish(tag.data());
  return tag;
}

}  // namespace

TEST_CASE("the AEAD agrees with libsodium around block boundaries, at every alignment") {
  const size_t sizes[] = {0, 1, 15, 16, 17, 63, 64, 65};
  for (size_t size : sizes) {
    for (size_t aadSize : sizes) {
      for (size_t offset = 0; offset < 8; offset++) checkAgainstSodium(size, aadSize, offset);
    }
  }
}

TEST_CASE("the AEAD agrees with libsodium at every length of a frame") {
  for (size_t size = 0; size <= 1024; size++) checkAgainstSodium(size, size % 41, size % 7);
  checkAgainstSodium(70000, 300, 1);
}

TEST_CASE("one flipped bit anywhere fails, and nothing is written") {
  Bytes key = randomBytes(32), nonce = randomBytes(12), aad = randomBytes(9);
  Bytes sealed = sodiumSeal(randomBytes(21), aad, key, nonce);
  for (Bytes* input : {&key, &nonce, &aad, &sealed}) {
    for (size_t bit = 0; bit < 8 * input->size(); bit++) {
      (*input)[bit / 8] ^= 1 << bit % 8;
      Bytes out(21, 0xAA);
      REQUIRE_FALSE(
          chachaPolyOpen(out.data(), sealed.data(), 21, aad.data(), 9, key.data(), nonce.data()));
      REQUIRE(out == Bytes(21, 0xAA));
      (*input)[bit / 8] ^= 1 << bit % 8;
    }
  }
}

TEST_CASE("the Poly1305 key of Nguyen and Le's Figure 9") {
  const Bytes key = fromHex("e1f0783c1e0fe1f0783c1e0fe1f0783c1e0fa65329944a254c2693c96432bf5f");
  const Bytes nonce = fromHex("180c864321901c0e07834120");
  Bytes stream(32);
  ChaCha20(key.data(), nonce.data()).apply(stream.data(), stream.data(), stream.size());
  CHECK(toHex(stream) == "f053863d7658baeb69a4ec5f291b913f0e4344641d47ed31c366a62791187c02");
}

TEST_CASE("Poly1305 passes RFC 8439's carry cases" * needsVectors("poly1305-carries.txt")) {
  for (Vector& vector : publicVectors("poly1305-carries.txt", 7)) {
    CHECK(toHex(poly1305(vector["Key"], vector["Msg"])) == toHex(vector["Tag"]));
  }
}

TEST_CASE("Poly1305 agrees with libsodium on words that are nearly all zeros or all ones") {
  const auto extreme = [](size_t size) {
    Bytes bytes = randomBytes(size);
    for (size_t i = 0; i < size; i += 4) {
      store32(&bytes[i], (bytes[i] & 1 ? 0xffffffff : 0) ^ (bytes[i] & 6 ? 0 : bytes[i + 1] % 8));
    }
    return bytes;
  };
  for (size_t i = 0; i < 5000; i++) {
    const Bytes key = extreme(32), message = extreme(16 * (1 + i % 5));
    Bytes expected(16);
    crypto_onetimeauth_poly1305(expected.data(), message.data(), message.size(), key.data());
    REQUIRE(poly1305(key, message) == expected);
  }
}
