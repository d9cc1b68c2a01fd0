# What was released must keep working: a recorded exchange, a saved flow and a sketch.

TEST_PACKAGES += libmosquitto-dev
TESTS += compatibility

.PHONY: compatibility
compatibility: $(NODE_MODULES) ## Check that released devices, flows and sketches still work
	$(CXX) -std=gnu++11 -fsyntax-only $(HOST_INCLUDES) test/compatibility/*.cpp
	npx mocha --reporter dot --timeout 60000 test/compatibility/*.test.js
