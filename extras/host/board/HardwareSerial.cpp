#include <Arduino.h>
#include <fcntl.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <set>
#include <string>

HardwareSerial Serial("BOARD_SERIAL");
HardwareSerial Serial1("BOARD_SERIAL1");
HardwareSerial Serial2("BOARD_SERIAL2");

namespace {

std::set<HardwareSerial*> wiredPorts;

int orExit(int result, const char* what) {
  if (result >= 0) return result;
  fprintf(stderr, "Cannot use the serial port %s: %s.\n", what, strerror(errno));
  exit(1);
}

speed_t speedOf(unsigned long baud) {
  switch (baud) {
    case 9600: return B9600;
    case 19200: return B19200;
    case 38400: return B38400;
    case 57600: return B57600;
    default: return B115200;
  }
}

int openRaw(const char* path, unsigned long baud) {
  const int fd = orExit(open(path, O_RDWR | O_NOCTTY | O_NONBLOCK), path);
  termios settings;
  orExit(tcgetattr(fd, &settings), path);
  cfmakeraw(&settings);
  cfsetspeed(&settings, speedOf(baud));
  settings.c_cflag |= CLOCAL | CREAD;
  orExit(tcsetattr(fd, TCSANOW, &settings), path);
  return fd;
}

int makePseudoTerminal(const char* wiring, unsigned long baud) {
  const int fd = orExit(posix_openpt(O_RDWR | O_NOCTTY), "pty");
  orExit(grantpt(fd) | unlockpt(fd) | fcntl(fd, F_SETFL, O_NONBLOCK), "pty");
  // Held open, the far end stays raw and lets other processes come and go.
  openRaw(ptsname(fd), baud);
  fprintf(stderr, "[board] %s %s\n", wiring, ptsname(fd));
  return fd;
}

// The wire outlasts a reboot: the new process inherits it, and finds its number in the variable.
int openWire(const char* wiring, const std::string& target, unsigned long baud) {
  if (target.rfind("fd:", 0) == 0) return std::stoi(target.substr(3));
  const int fd = target == "pty" ? makePseudoTerminal(wiring, baud) : openRaw(target.c_str(), baud);
  setenv(wiring, ("fd:" + std::to_string(fd)).c_str(), 1);
  return fd;
}

}  // namespace

void HardwareSerial::begin(unsigned long baud, int, int, int) {
  microsPerByte_ = static_cast<uint32_t>(std::max(1UL, 10000000 / std::max(1UL, baud)));
  const char* target = getenv(wiring_);
  if (!target) return;
  fd_ = openWire(wiring_, target, baud);
  tcflush(fd_, TCIFLUSH);  // A board that is off hears nothing.
  wiredPorts.insert(this);
}

void HardwareSerial::receive(size_t most) {
  uint8_t bytes[4096];
  const ssize_t count = fd_ < 0 ? 0 : ::read(fd_, bytes, std::min(most, sizeof bytes));
  for (ssize_t i = 0; i < count && received_.size() < capacity_; i++) received_.push_back(bytes[i]);
}

void HardwareSerial::receiveOrLose() {
  for (HardwareSerial* port : wiredPorts) port->receive(SIZE_MAX);
}

int HardwareSerial::available() {
  if (received_.empty()) receive(capacity_);
  return static_cast<int>(received_.size());
}

int HardwareSerial::peek() {
  return available() > 0 ? received_.front() : -1;
}

int HardwareSerial::read() {
  const int byte = peek();
  if (byte >= 0) received_.pop_front();
  return byte;
}

int HardwareSerial::availableForWrite() {
  const uint32_t now = micros();
  sendingFor_ -= std::min(sendingFor_, now - sendingSince_);
  sendingSince_ = now;
  return kBufferSize - static_cast<int>((sendingFor_ + microsPerByte_ - 1) / microsPerByte_);
}

size_t HardwareSerial::write(const uint8_t* data, size_t size) {
  if (fd_ < 0) return this == &Serial ? fwrite(data, 1, size, stdout) : size;
  for (size_t done = 0; done < size;) {
    const size_t piece = std::min(size - done, static_cast<size_t>(availableForWrite()));
    if (piece == 0) {
      delay(1);
      continue;
    }
    // A wire takes bytes whether or not anyone listens.
    [[maybe_unused]] const ssize_t heard = ::write(fd_, data + done, piece);
    sendingFor_ += static_cast<uint32_t>(piece) * microsPerByte_;
    done += piece;
  }
  return size;
}

void HardwareSerial::flush() {
  while (availableForWrite() < kBufferSize) delay(1);
}
