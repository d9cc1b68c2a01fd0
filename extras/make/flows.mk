# The simulated device against the hub.

TESTS += simulator

.PHONY: simulator

simulator: $(NODE_MODULES) ## Test the simulated device and its node
	npx mocha --no-config --no-package --reporter dot --timeout 60000 node-red-contrib-vreg/test/simulator/*.test.js
