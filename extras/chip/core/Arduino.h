// The part of STM32duino that the library and the rig's sketches use. A sketch defines setup() and
// loop().
#pragma once

#include "../../host/core/Arduino.h"
#include "stm32_def.h"

/// Polls its USART. The emulator holds input until it is read, so no byte is lost.
class Uart : public Stream {
 public:
  explicit Uart(USART_TypeDef* usart) : usart_(usart) {}

  void begin(uint32_t baud);
  int available() override { return peek() < 0 ? 0 : 1; }
  int peek() override;
  int read() override;
  size_t write(uint8_t byte) override;
  using Print::write;

 private:
  USART_TypeDef* usart_;
  int held_ = -1;
};

extern Uart Serial;   ///< A test reads this as the chip's `printed`.
extern Uart Serial2;  ///< To the hub.

void setup();
void loop();
