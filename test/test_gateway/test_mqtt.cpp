// The MQTT side, against a scripted stand-in with PubSubClient's habits.
#include <doctest.h>

#include <map>
#include <set>

#include "support/Clock.h"
#include "support/FakePort.h"
#include "support/Frames.h"
#include "vreg/gateway/Arbiter.h"
#include "vreg/gateway/MqttConnection.h"

using namespace test;
using vreg::GatewayStatus;

// The linker's --wrap (see unit.mk) sends the library's calls of malloc() here.
static int mallocsUntilFailure = -1;
extern "C" void* __real_malloc(size_t size);
extern "C" void* __wrap_malloc(size_t size) {
  return mallocsUntilFailure-- == 0 ? nullptr : __real_malloc(size);
}

namespace {

/// The socket, and the script for the broker behind it.
struct Socket : FakePort {
  void stop() { open = false; }

  bool open = false;
  int connectState = 0;
  Bytes subAck = fromHex("9003000200");
  bool writesShort = false;
  bool stallsInPacket = false;
  std::string host, clientId, login, will;
  std::vector<std::string> subscriptions;
  std::map<std::string, Bytes> published, retained;
};

struct WifiSocket : Socket {
  int setNoDelay(bool on) { return noDelays += on && open; }
  int noDelays = 0;
};

class PubSub {
 public:
  bool setBufferSize(size_t size) { return (bufferSize_ = size) > 0; }
  void setClient(Socket& socket) { socket_ = &socket; }
  void setServer(const char* host, uint16_t) { host_ = host; }
  void setKeepAlive(uint16_t) {}
  void setSocketTimeout(uint16_t seconds) { timeoutMs_ = 1000U * seconds; }
  void setStream(Stream&) {}
  int state() const { return socket_->connectState; }
  bool connected() const { return socket_ && socket_->open; }

  bool connect(const char* id, const char* user, const char* password, const char* willTopic,
               uint8_t, bool retain, const char* will) {
    socket_->host = host_;
    socket_->clientId = id;
    socket_->login = std::string(user ? user : "(none)") + ":" + (password ? password : "(none)");
    socket_->will = std::string(willTopic) + " " + will + (retain ? " retained" : "");
    const size_t size = 23 + strlen(id) + socket_->login.size() + strlen(willTopic) + strlen(will);
    return socket_->open = state() == 0 && size <= bufferSize_;
  }

  bool subscribe(const char* topic) {
    socket_->subscriptions.emplace_back(topic);
    socket_->arrive(socket_->subAck);
    return true;
  }

  bool publish(const char* topic, const uint8_t* payload, unsigned size, bool retain) {
    if (socket_->writesShort || 7 + strlen(topic) + size > bufferSize_) return false;
    (retain ? socket_->retained : socket_->published)[topic] = Bytes(payload, payload + size);
    return true;
  }

  bool loop() {
    if (socket_->stallsInPacket) now += timeoutMs_;
    return connected();
  }

 private:
  Socket* socket_ = nullptr;
  const char* host_ = nullptr;
  size_t bufferSize_ = 256;
  uint32_t timeoutMs_ = 15000;
};

template <typename Network>
struct Gateway : vreg::detail::MqttConnection<PubSub, Socket> {
  explicit Gateway(Network& network) : MqttConnection(network, millis) {}

  GatewayStatus begin(const char* name, const char* host, long number = 1883) {
    return MqttConnection::begin(name, host, number);
  }
  GatewayStatus status() const { return arbiter.status(); }
  void update() { arbiter.update(); }

  GatewayStatus::Code run(uint32_t ms) {
    for (const uint32_t start = now; now - start < ms; now++) update();
    return status().code();
  }

  FakePort uart;
  vreg::detail::GatewayPort port{uart, millis};
  vreg::detail::Arbiter arbiter{broker(), millis, &port, 1};
};

struct Board {
  WifiSocket socket;
  Gateway<WifiSocket> gateway{socket};
};

struct StartedBoard : Board {
  StartedBoard() { gateway.begin(std::string("site-01").c_str(), "broker"); }
};

}  // namespace

TEST_CASE_FIXTURE(StartedBoard, "each connection sets the will, subscribes and says online") {
  CHECK(gateway.run(1) == GatewayStatus::Connected);
  socket.stop();
  socket.retained.clear();
  CHECK(gateway.run(1000) == GatewayStatus::Connected);
  CHECK(socket.will == "vreg/site-01/status offline retained");
  CHECK(socket.subscriptions == std::vector<std::string>(2, "vreg/site-01/down"));
  CHECK(socket.retained["vreg/site-01/status"] == fromText("online"));
  CHECK(socket.login == "(none):(none)");
  CHECK(socket.noDelays == 2);
}

TEST_CASE_FIXTURE(StartedBoard, "the late will of an earlier connection is overwritten") {
  gateway.run(16000);
  socket.retained["vreg/site-01/status"] = fromText("offline");
  gateway.run(15000);
  CHECK(socket.retained["vreg/site-01/status"] == fromText("online"));
}

TEST_CASE("the longest settings and the largest frame fit, on a Client with no setNoDelay") {
  const std::string name(50, 'n'), prefix = "a/" + std::string(62, 'p'), password(999, 'w');
  Socket socket;
  Gateway<Socket> gateway(socket);
  gateway.setPrefix(prefix.c_str());
  gateway.setLogin("u", password.c_str());
  CHECK(gateway.begin(name.c_str(), "fe80::1", 65535));
  gateway.uart.arrive(frameOf(0x80, countingBytes(1024)));
  gateway.run(2);
  CHECK(socket.published[prefix + "/" + name + "/up"] == frameOf(0x80, countingBytes(1024)));
  CHECK(socket.login == "u:" + password);
}

TEST_CASE_FIXTURE(Board, "bad settings get a sentence, and no attempt is made") {
  CHECK(gateway.run(10) == GatewayStatus::NotStarted);
  const std::string tooLong(1001, 'x');
  const char* const kNone = nullptr;
  for (const char* name : {kNone, "", "a/b", "#", "+", "a b", "trạm", tooLong.c_str() + 950}) {
    CHECK(gateway.begin(name, "broker") == GatewayStatus::BadName);
  }
  for (const char* host : {kNone, "", "mqtt://broker", "broker:1883", "broker "}) {
    CHECK(gateway.begin("a", host) == GatewayStatus::BadAddress);
  }
  for (long port : {-1, 0, 65536}) {
    CHECK(gateway.begin("a", "broker", port) == GatewayStatus::BadAddress);
  }
  gateway.begin("a", "broker");
  for (const char* prefix : {kNone, "", "/a", "a/", "a//b", "a/#", "$SYS", tooLong.c_str() + 936}) {
    gateway.setPrefix(prefix);
    CHECK(gateway.run(10) == GatewayStatus::BadPrefix);
  }
  gateway.setPrefix("a/b");
  for (const char* user : {"", tooLong.c_str()}) {
    gateway.setLogin(user, "password");
    CHECK(gateway.run(10) == GatewayStatus::BadLogin);
  }
  CHECK(socket.clientId.empty());
  gateway.setLogin("", "");
  CHECK(gateway.run(1) == GatewayStatus::Connected);
}

TEST_CASE_FIXTURE(Board, "one buffer can carry every setting in turn") {
  char buffer[16];
  const auto held = [&](const char* text) {
    return static_cast<char*>(memcpy(buffer, text, strlen(text) + 1));
  };
  gateway.setPrefix(held("acme"));
  gateway.setLogin(held("user"), buffer);
  gateway.begin("a", held("broker"));
  held("other");
  CHECK(gateway.run(1) == GatewayStatus::Connected);
  CHECK(socket.host == "broker");
  CHECK(socket.login == "user:user");
  CHECK(socket.subscriptions.at(0) == "acme/a/down");
}

// LeakSanitizer fails the suite if any of these rounds leaves a copy behind.
TEST_CASE_FIXTURE(Board,
                  "a setting that finds no memory stops the gateway until it is given again") {
  const auto configure = [this] {
    gateway.setPrefix("acme");
    gateway.setLogin("user", "password");
    return gateway.begin("a", "broker");
  };
  for (int setting = 0; setting < 4; setting++) {
    mallocsUntilFailure = setting;
    CHECK(configure() == GatewayStatus::OutOfMemory);
    CHECK(gateway.run(1000) == GatewayStatus::OutOfMemory);
    CHECK_FALSE(socket.open);
    CHECK(configure() == GatewayStatus::Connecting);
    CHECK(gateway.run(1000) == GatewayStatus::Connected);
    CHECK(socket.login == "user:password");
  }
}

TEST_CASE("every status has a sentence of its own") {
  std::set<std::string> sentences;
  for (int code = 0; code <= GatewayStatus::HubSilent; code++) {
    CHECK(sentences.insert(GatewayStatus(static_cast<GatewayStatus::Code>(code)).c_str()).second);
  }
}

TEST_CASE_FIXTURE(StartedBoard, "a failure to connect is named by its cause") {
  const std::map<int, GatewayStatus::Code> causes = {{-4, GatewayStatus::BrokerSilent},
                                                     {-2, GatewayStatus::Unreachable},
                                                     {2, GatewayStatus::ConnectionRefused},
                                                     {4, GatewayStatus::LoginRefused},
                                                     {5, GatewayStatus::LoginRefused}};
  for (const auto& [state, cause] : causes) {
    socket.connectState = state;
    CHECK(gateway.run(7000) == cause);
  }
}

TEST_CASE_FIXTURE(StartedBoard, "a subscription that is not granted is noticed") {
  SUBCASE("refused") {
    socket.subAck = fromHex("9003000280");
    CHECK(gateway.run(1) == GatewayStatus::SubscriptionRefused);
  }
  SUBCASE("half answered") {
    socket.subAck = fromHex("9003");
    CHECK(gateway.run(1) == GatewayStatus::BrokerSilent);
  }
  CHECK_FALSE(socket.open);
  CHECK(socket.retained.empty());
}

TEST_CASE_FIXTURE(StartedBoard,
                  "a message that overtakes the subscription's answer is left whole") {
  socket.subAck = fromHex("3004000174ff");
  CHECK(gateway.run(1) == GatewayStatus::Connected);
  CHECK(socket.available() == 6);
}

TEST_CASE_FIXTURE(StartedBoard, "a torn packet closes the socket") {
  gateway.run(1);
  SUBCASE("going out") {
    socket.writesShort = true;
    gateway.uart.arrive(frameOf(0x80, {}));
  }
  SUBCASE("coming in") {
    socket.stallsInPacket = true;
  }
  const uint32_t before = now;
  gateway.update();
  CHECK(now - before <= 3000);
  CHECK_FALSE(socket.open);
}

TEST_CASE("two boards with one sketch have different client ids") {
  StartedBoard first, second;
  first.gateway.run(1);
  second.gateway.run(1);
  CHECK(first.socket.clientId.substr(0, 8) == "site-01-");
  CHECK(first.socket.clientId != second.socket.clientId);
}
