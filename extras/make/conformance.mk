# docs/protocol.md as test cases: a scripted hub against the C++ device and against the simulator.

CONFORMANCE := $(BUILD)/unit/conformance

TESTS += conformance

.PHONY: conformance
conformance: $(NODE_MODULES) $(CONFORMANCE) ## Check the C++ device and the simulator against the protocol page
	VREG_BUILD=$(BUILD) npx mocha --no-config --no-package --reporter dot --timeout 120000 test/conformance/*.test.js

$(CONFORMANCE): $(BUILD)/unit/test/conformance/support/device.o $(BUILD)/unit/libvreg.a
	@$(CXX) $(SANITIZE) $^ -o $@
