// What the port takes from ST's low-level ADC driver. Here a channel is simply its number.
#pragma once

#include "stm32_def.h"

#ifdef STM32F411xE
#define LL_ADC_CHANNEL_TEMPSENSOR 18U
#else
#define LL_ADC_CHANNEL_TEMPSENSOR 16U
#endif

#define __LL_ADC_CHANNEL_TO_DECIMAL_NB(channel) (channel)
#define __LL_ADC_COMMON_INSTANCE(adc) ADC1_COMMON
