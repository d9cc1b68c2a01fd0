// Samples the chip's temperature sensor for the noise in the lowest bits.
#pragma once

#include <Arduino.h>

#include "Waiting.h"

#if defined(STM32F1xx) || defined(STM32F2xx) || defined(STM32F4xx) || defined(STM32F7xx)
#define VREG_ADC_BY_REGISTERS
#include <stm32yyxx_ll_adc.h>
#endif

namespace vreg {
namespace detail {
namespace stm32 {

#ifdef VREG_ADC_BY_REGISTERS

/// Drives ADC1 by its registers, which is far smaller and faster than analogRead(), and puts
/// them back as they were.
///
/// analogRead() stops the converter's clock after each reading, so a running clock means that the
/// sketch has set up a converter itself. Then nothing is touched, and the samples are stuck at
/// zero.
class AdcNoise {
 public:
  AdcNoise() : usable_(!(RCC->APB2ENR & kAllConverters)) {
    if (!usable_) return;
    __HAL_RCC_ADC1_CLK_ENABLE();
    savedCommon_ = common();
    common() = savedCommon_ | kCommonBits;
    ADC1->SQR3 = __LL_ADC_CHANNEL_TO_DECIMAL_NB(LL_ADC_CHANNEL_TEMPSENSOR);
    ADC1->CR2 = kOn;
  }

  ~AdcNoise() {
    if (!usable_) return;
    ADC1->CR2 = 0;
    ADC1->SQR3 = 0;
    ADC1->SR = 0;
    common() = savedCommon_;
    __HAL_RCC_ADC1_CLK_DISABLE();
  }

  AdcNoise(const AdcNoise&) = delete;
  AdcNoise& operator=(const AdcNoise&) = delete;

  uint8_t sample() {
    feedWatchdog();
    if (!usable_) return 0;
    ADC1->CR2 = kOn | ADC_CR2_SWSTART;
    waitFor(ADC1->SR, ADC_SR_EOC, kPolls);  // Without a conversion, the last result repeats.
    return static_cast<uint8_t>(ADC1->DR);
  }

 private:
  // A conversion takes 120 bus cycles. A start that comes too soon after power-up may be lost.
  static constexpr uint32_t kPolls = 1000;

  static constexpr uint32_t kAllConverters = RCC_APB2ENR_ADC1EN
#ifdef RCC_APB2ENR_ADC2EN
                                             | RCC_APB2ENR_ADC2EN
#endif
#ifdef RCC_APB2ENR_ADC3EN
                                             | RCC_APB2ENR_ADC3EN
#endif
      ;

  // The slowest converter clock, an eighth of the bus's, is within its limit on every board.
#ifdef STM32F1xx
  static volatile uint32_t& common() {
    return RCC->CFGR;
  }
  static constexpr uint32_t kCommonBits = RCC_CFGR_ADCPRE_DIV8;
  static constexpr uint32_t kOn = ADC_CR2_ADON | ADC_CR2_TSVREFE | ADC_CR2_EXTTRIG | ADC_CR2_EXTSEL;
#else
  static volatile uint32_t& common() {
    return __LL_ADC_COMMON_INSTANCE(ADC1)->CCR;
  }
  static constexpr uint32_t kCommonBits = ADC_CCR_ADCPRE | ADC_CCR_TSVREFE;
  static constexpr uint32_t kOn = ADC_CR2_ADON;
#endif

  bool usable_;
  uint32_t savedCommon_ = 0;
};

#else

/// The other families' converters differ too much, so this reads them as analogRead() does, but at
/// 12 bits whatever resolution the sketch has chosen.
class AdcNoise {
 public:
  uint8_t sample() {
    feedWatchdog();
#if defined(HAL_ADC_MODULE_ENABLED) && !defined(HAL_ADC_MODULE_ONLY) && defined(ATEMP)
    return static_cast<uint8_t>(adc_read_value(PADC_TEMP, 12));
#elif defined(HAL_ADC_MODULE_ENABLED) && !defined(HAL_ADC_MODULE_ONLY) && defined(AVREF)
    return static_cast<uint8_t>(adc_read_value(PADC_VREF, 12));
#else
    return 0;
#endif
  }
};

#endif

}  // namespace stm32
}  // namespace detail
}  // namespace vreg
