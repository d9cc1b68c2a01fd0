# What was released must keep working: recordings of an exchange, of flows and of sketches, and the
# released code itself. That is taken from git, so a ZIP or a shallow clone has only the recordings.

COMPATIBILITY := $(BUILD)/compatibility
RELEASES_AT_HAND := $(shell for commit in $$(cat test/compatibility/releases.txt); do \
  git cat-file -e $$commit 2>/dev/null && echo $$commit; done)
BOARD_PROGRAM := $(wildcard test/compatibility/support/*.cpp)
BOARD_PARTS := $(BOARD_PROGRAM) $(wildcard test/compatibility/support/*.h test/support/*.h extras/host/*/*.h)

# Links the test's sketches with the library in the folder $(1).
BUILD_BOARD = $(CXX) -std=gnu++11 -fno-rtti -I$(1) -Iextras/host/core -Iextras/host/network \
  $(BOARD_PROGRAM) $$(find $(1) -name '*.cpp') -o $@

TEST_PACKAGES += git libmosquitto-dev
TESTS += compatibility

.PHONY: compatibility
compatibility: $(NODE_MODULES) host-BtsNode $(patsubst %,$(COMPATIBILITY)/%/board,today $(RELEASES_AT_HAND)) ## Check that released devices, hubs, flows and sketches still work
	$(CXX) -std=gnu++11 -fsyntax-only $(HOST_INCLUDES) test/compatibility/*.cpp
	VREG_BUILD=$(BUILD) npx mocha --reporter dot --timeout 60000 test/compatibility/*.test.js

$(COMPATIBILITY)/today/board: $(BOARD_PARTS) $(shell find src -type f)
	@mkdir -p $(@D)
	@$(call BUILD_BOARD,src)

$(COMPATIBILITY)/%/board: $(BOARD_PARTS)
	@rm -rf $(@D) && mkdir -p $(@D)
	@git archive $* src node-red-contrib-vreg | tar -x -C $(@D)
	@$(call BUILD_BOARD,$(@D)/src)
