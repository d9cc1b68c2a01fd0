# Cross-compiles for Cortex-M with the flags that the STM32 Arduino core uses, and runs the crypto
# suites in QEMU. A variant is a core, with or without an option: m3, or m3-portable.
#
#   $(call arm_objects,VARIANT,SOURCES)  the objects of any .cpp or .S files
#   $(ARM)/VARIANT/libvreg.a             the library; libcrypto.a has src/vreg/crypto/ alone
#   $(call arm_link,VARIANT)             a recipe that links $^ into $@
#   $(call emulator_objects,VARIANT)     start-up code, UART and clock, for an image that QEMU runs
#   $(call emulator_link,VARIANT)        a recipe that links such an image
#   extras/emulator/run.sh CORE IMAGE    runs it

ARM := $(BUILD)/arm
ARM_CORES := m0plus m3 m4
ARM_PACKAGES := gcc-arm-none-eabi libnewlib-arm-none-eabi libstdc++-arm-none-eabi-newlib
ARM_VARIANTS := $(ARM_CORES) $(ARM_CORES:%=%-portable) m3-aligned m4-debug m4-lto m7 m23 m33

ARM_FLAGS_m0plus := -mcpu=cortex-m0plus
ARM_FLAGS_m3 := -mcpu=cortex-m3
ARM_FLAGS_m4 := -mcpu=cortex-m4 -mfpu=fpv4-sp-d16 -mfloat-abi=hard
ARM_FLAGS_m7 := -mcpu=cortex-m7 -mfpu=fpv4-sp-d16 -mfloat-abi=hard
ARM_FLAGS_m23 := -mcpu=cortex-m23
ARM_FLAGS_m33 := -mcpu=cortex-m33 -mfpu=fpv5-sp-d16 -mfloat-abi=hard
ARM_FLAGS_portable := -DVREG_PORTABLE
ARM_FLAGS_aligned := -mno-unaligned-access
ARM_FLAGS_debug := -O0
ARM_FLAGS_lto := -O3 -flto
ARM_CXXFLAGS := -std=gnu++17 -ffunction-sections -fdata-sections -fno-threadsafe-statics -fno-rtti \
  -fno-exceptions -fno-use-cxa-atexit --param max-inline-insns-single=500 $(WARNINGS)
ARM_INCLUDES := -Isrc -Iextras/host/core -Iextras/emulator

ARM_LIBRARY_SOURCES := $(LIBRARY_SOURCES) $(wildcard src/vreg/*/*.S src/vreg/*/*/*.S)
ARM_CRYPTO_SOURCES := $(filter src/vreg/crypto/%,$(ARM_LIBRARY_SOURCES))

arm_core = $(firstword $(subst -, ,$(1)))
arm_flags = -mthumb -Os $(foreach part,$(subst -, ,$(1)),$(ARM_FLAGS_$(part)))
arm_objects = $(2:%=$(ARM)/$(1)/%.o)
arm_link = arm-none-eabi-g++ $(call arm_flags,$(1)) --specs=nano.specs -nostartfiles \
  $(filter %.o,$^) $(filter %.a,$^) -o $@

# Of the emulated chips, only the micro:bit's nRF51 has its flash at 0, and it has the least RAM.
emulator_objects = $(call arm_objects,$(1),$(wildcard extras/emulator/*.cpp)) extras/emulator/image.ld
emulator_link = $(call arm_link,$(1)) -T extras/emulator/image.ld -Wl,--gc-sections \
  -Wl,--defsym=flashStart=$(if $(filter m0plus%,$(1)),0,0x08000000) \
  -Wl,--defsym=ramSize=$(if $(filter m0plus%,$(1)),16K,20K)

define ARM_VARIANT
$(ARM)/$(1)/%.cpp.o: %.cpp
	@mkdir -p $$(@D)
	@arm-none-eabi-g++ $(call arm_flags,$(1)) $$(ARM_CXXFLAGS) $$(ARM_INCLUDES) -MMD -MP -c $$< -o $$@

$(ARM)/$(1)/%.S.o: %.S
	@mkdir -p $$(@D)
	@arm-none-eabi-gcc $(call arm_flags,$(1)) -Wa,--fatal-warnings -MMD -MP -c $$< -o $$@

$(ARM)/$(1)/libvreg.a: $(call arm_objects,$(1),$(ARM_LIBRARY_SOURCES))
$(ARM)/$(1)/libcrypto.a: $(call arm_objects,$(1),$(ARM_CRYPTO_SOURCES))
$(ARM)/$(1)/libvreg.a $(ARM)/$(1)/libcrypto.a:
	@rm -f $$@ && arm-none-eabi-gcc-ar qcs $$@ $$^

$(ARM)/$(1)/%.elf: $(ARM)/$(1)/extras/emulator/suites/%.cpp.o $(call emulator_objects,$(1)) $(ARM)/$(1)/libcrypto.a
	@$$(call emulator_link,$(1))
endef
$(foreach variant,$(ARM_VARIANTS),$(eval $(call ARM_VARIANT,$(variant))))

# The Python that models cycles and works out expected values.
ARM_PYTHON := $(BUILD)/bench-venv/bin/python -B
ARM_VENV := $(BUILD)/bench-venv/installed

$(ARM_VENV): extras/bench/requirements.txt
	@python3 -m venv $(@D)
	@$(ARM_PYTHON) -m pip install --quiet --disable-pip-version-check --no-compile -r $<
	@touch $@

# QEMU has no Netduino with the later cores, so their code is only built.
QEMU_VARIANTS := $(filter-out m7 m23 m33,$(ARM_VARIANTS))
QEMU_IMAGES := $(ARM_VARIANTS:%=$(ARM)/%/crypto.elf) $(ARM_CORES:%=$(ARM)/%/board.elf) \
  $(ARM)/m3/benchmark.elf

TEST_PACKAGES += $(ARM_PACKAGES) qemu-system-arm python3-venv
TESTS += qemu-crypto

.PHONY: qemu-crypto
qemu-crypto: $(QEMU_IMAGES) $(ARM_VENV) ## Run the crypto suites on emulated Cortex-M0, M3 and M4
	@$(ARM_PYTHON) extras/bench/run_suites.py $(ARM) $(QEMU_VARIANTS)

-include $(shell find $(ARM) -name '*.d' 2>/dev/null)
