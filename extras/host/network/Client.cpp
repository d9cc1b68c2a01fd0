#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <cerrno>

#include "WiFi.h"

namespace {

int receiveByte(int socket, int flags) {
  uint8_t byte;
  return recv(socket, &byte, 1, flags | MSG_DONTWAIT) == 1 ? byte : -1;
}

}  // namespace

void Client::share(int socket) {
  stop();
  // A reboot closes both handles.
  fcntl(socket, F_SETFD, FD_CLOEXEC);
  socket_ = fcntl(socket, F_DUPFD_CLOEXEC, 0);
}

uint8_t Client::connected() {
  errno = 0;
  return socket_ >= 0 && (peek() >= 0 || errno == EAGAIN);
}

void Client::stop() {
  if (socket_ < 0) return;
  shutdown(socket_, SHUT_RDWR);
  close(socket_);
  socket_ = -1;
}

int Client::available() {
  int count = 0;
  return ioctl(socket_, FIONREAD, &count) == 0 ? count : 0;
}

int Client::peek() {
  return receiveByte(socket_, MSG_PEEK);
}

int Client::read() {
  return receiveByte(socket_, 0);
}

size_t Client::write(uint8_t byte) {
  return send(socket_, &byte, 1, 0) == 1;
}

int WiFiClient::setNoDelay(bool on) {
  const int flag = on;
  return setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &flag, sizeof flag);
}
