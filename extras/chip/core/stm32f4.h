// The F411's and F407's part of stm32_def.h.
#pragma once

struct RCC_TypeDef {
  Register32 CR, PLLCFGR, CFGR, unused0C[10], AHB2ENR, unused38[3], APB2ENR;
};
struct ADC_Common_TypeDef {
  Register32 CSR, CCR;
};

#define USART1 (reinterpret_cast<USART_TypeDef*>(0x40011000))
#define ADC1 (reinterpret_cast<ADC_TypeDef*>(0x40012000))
#define ADC1_COMMON (reinterpret_cast<ADC_Common_TypeDef*>(0x40012300))
#define RCC (reinterpret_cast<RCC_TypeDef*>(0x40023800))
#define FLASH (reinterpret_cast<FLASH_TypeDef*>(0x40023C00))

#define UID_BASE 0x1FFF7A10U
#define FLASHSIZE_BASE 0x1FFF7A22U

#define RCC_APB2ENR_ADC1EN (1U << 8)

#define FLASH_ACR_DCEN (1U << 10)
#define FLASH_ACR_DCRST (1U << 12)
#define FLASH_SR_BSY (1U << 16)
#define FLASH_CR_SER (1U << 1)
#define FLASH_CR_SNB_Pos 3U
#define FLASH_CR_PSIZE_0 (1U << 8)
#define FLASH_CR_STRT (1U << 16)
#define FLASH_CR_LOCK (1U << 31)

#define ADC_CR2_SWSTART (1U << 30)
#define ADC_CCR_ADCPRE (3U << 16)
#define ADC_CCR_TSVREFE (1U << 23)

#ifdef STM32F411xE

#define F_CPU 96000000U
#define FLASH_END 0x0807FFFFU

#else

#define F_CPU 168000000U
#define FLASH_END 0x080FFFFFU

struct RNG_TypeDef {
  Register32 CR, SR, DR;
};

#define RNG (reinterpret_cast<RNG_TypeDef*>(0x50060800))

#define RCC_AHB2ENR_RNGEN (1U << 6)
#define RCC_APB2ENR_ADC2EN (1U << 9)
#define RCC_APB2ENR_ADC3EN (1U << 10)

#define RNG_CR_RNGEN (1U << 2)
#define RNG_CR_IE (1U << 3)
#define RNG_SR_DRDY 1U
#define RNG_SR_CECS (1U << 1)
#define RNG_SR_SECS (1U << 2)
#define RNG_SR_SEIS (1U << 6)

#define __HAL_RCC_RNG_IS_CLK_ENABLED() ((RCC->AHB2ENR & RCC_AHB2ENR_RNGEN) != 0)
#define __HAL_RCC_RNG_CLK_ENABLE() enableClock(RCC->AHB2ENR, RCC_AHB2ENR_RNGEN)
#define __HAL_RCC_RNG_CLK_DISABLE() (RCC->AHB2ENR &= ~RCC_AHB2ENR_RNGEN)

#endif
