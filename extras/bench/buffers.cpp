#include "image.h"

// Aligned, since the meter does not charge for unaligned access.
alignas(4) uint8_t bench_key[];
alignas(4) uint8_t bench_nonce[];
alignas(4) uint8_t bench_aad[];
alignas(4) uint8_t bench_in[];
alignas(4) uint8_t bench_sealed[];
alignas(4) uint8_t bench_out[];
size_t bench_size;
