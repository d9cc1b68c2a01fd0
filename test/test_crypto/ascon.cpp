// The emulated suites also compare Ascon with a second implementation, on random inputs.
#include "vreg/crypto/Ascon.h"

#include "Inputs.h"

using namespace test;
using namespace vreg::detail;

namespace {

struct Parameters {
  Bytes key, nonce, aad;

  Bytes seal(const Bytes& message) const {
    Bytes sealed(message.size() + 16);
    asconSeal(sealed.data(), message.data(), message.size(), aad.data(), aad.size(), key.data(),
              nonce.data());
    return sealed;
  }

  bool open(Bytes& out, const Bytes& sealed) const {
    return asconOpen(out.data(), sealed.data(), sealed.size() - 16, aad.data(), aad.size(),
                     key.data(), nonce.data());
  }
};

}  // namespace

TEST_CASE("Ascon-AEAD128 passes the public vectors" * needsVectors("ascon-aead128.txt")) {
  for (Vector& vector : publicVectors("ascon-aead128.txt", 1089)) {
    const Parameters parameters = {vector["Key"], vector["Nonce"], vector["AD"]};
    REQUIRE(toHex(parameters.seal(vector["PT"])) == toHex(vector["CT"]));
    Bytes opened(vector["PT"].size());
    REQUIRE(parameters.open(opened, vector["CT"]));
    REQUIRE(opened == vector["PT"]);
  }
}

TEST_CASE("Ascon-Hash256 passes the public vectors, in parts and over its own input" *
          needsVectors("ascon-hash256.txt")) {
  for (Vector& vector : publicVectors("ascon-hash256.txt", 257)) {
    const size_t size = vector["Msg"].size(), cut = size / 3;
    Bytes buffer = vector["Msg"] + Bytes(32);
    const Span parts[] = {{buffer.data(), cut}, {nullptr, 0}, {&buffer[cut], size - cut}};
    asconHash256(buffer.data(), parts, 3);
    REQUIRE(toHex(buffer.data(), 32) == toHex(vector["MD"]));
  }
}

TEST_CASE("Ascon works in place at every length") {
  for (size_t size = 0; size <= 300; size++) {
    const Parameters p = {randomBytes(16), randomBytes(16), randomBytes(size % 35)};
    const Bytes message = randomBytes(size);
    Bytes buffer = message + Bytes(16);
    asconSeal(buffer.data(), buffer.data(), size, p.aad.data(), p.aad.size(), p.key.data(),
              p.nonce.data());
    REQUIRE(buffer == p.seal(message));
    REQUIRE(p.open(buffer, buffer));
    buffer.resize(size);
    REQUIRE(buffer == message);
  }
}

TEST_CASE("one flipped bit anywhere fails Ascon, and leaves only zeros") {
  Parameters parameters = {randomBytes(16), randomBytes(16), randomBytes(9)};
  Bytes sealed = parameters.seal(randomBytes(21));
  for (Bytes* input : {&parameters.key, &parameters.nonce, &parameters.aad, &sealed}) {
    for (size_t bit = 0; bit < 8 * input->size(); bit++) {
      (*input)[bit / 8] ^= 1 << bit % 8;
      Bytes out(21, 0xAA);
      REQUIRE_FALSE(parameters.open(out, sealed));
      REQUIRE(out == Bytes(21));
      (*input)[bit / 8] ^= 1 << bit % 8;
    }
  }
}
