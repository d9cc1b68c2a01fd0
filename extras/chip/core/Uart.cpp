#include "Arduino.h"

Uart Serial(USART1);
Uart Serial2(USART2);

void Uart::begin(uint32_t baud) {
  usart_->BRR = F_CPU / baud;
  usart_->CR1 = USART_CR1_UE | USART_CR1_TE | USART_CR1_RE;
}

int Uart::peek() {
  if (held_ < 0 && usart_->SR & USART_SR_RXNE) held_ = static_cast<int>(usart_->DR);
  return held_;
}

int Uart::read() {
  const int taken = peek();
  held_ = -1;
  return taken;
}

size_t Uart::write(uint8_t byte) {
  while (!(usart_->SR & USART_SR_TXE)) continue;
  usart_->DR = byte;
  return 1;
}
