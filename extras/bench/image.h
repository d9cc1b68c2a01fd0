// The inputs and the output of every benchmark image.
#pragma once

#include <stddef.h>
#include <stdint.h>

extern uint8_t bench_key[32];
extern uint8_t bench_nonce[16];
extern uint8_t bench_aad[8];
extern uint8_t bench_in[4096];
extern uint8_t bench_sealed[4096 + 16];  ///< The input of the functions that open.
extern uint8_t bench_out[4096 + 16];
extern size_t bench_size;
