# A whole device in the cycle meter, against a real hub: for `make bench`, and to keep its budgets.

DEVICE_SOURCES := extras/bench/device/channel.cpp extras/bench/device/node.cpp

# The sizes come from the library's object, which has neither the C library nor the board.
define DEVICE_IMAGE
$(BENCH)/$(1)-device-library.o: $(call arm_objects,$(1),$(DEVICE_SOURCES)) $(ARM)/$(1)/libvreg.a
	@mkdir -p $$(@D)
	@$$(call arm_link,$(1)) -r -nostdlib -Wl,--unique

$(BENCH)/$(1)-device.o: $(BENCH)/$(1)-device-library.o $(call arm_objects,$(1),extras/bench/device/board.cpp)
	@$$(call arm_link,$(1)) -r -lc_nano -lgcc
endef
$(foreach core,$(ARM_CORES),$(eval $(call DEVICE_IMAGE,$(core))))

BENCH_IMAGES += $(ARM_CORES:%=$(BENCH)/%-device.elf)
TESTS += budgets

.PHONY: budgets
budgets: $(BENCH)/m3-device.elf $(ARM_VENV) ## Check a device's flash, RAM and longest update() on Cortex-M3
	@$(ARM_PYTHON) extras/bench/device.py $(BENCH)
