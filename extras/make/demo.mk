# The base station with no hardware. docs/demo.md has its settings.

.PHONY: demo demo-tools

DEMO_MODULES := node_modules/.demo

demo: demo-tools ## Run the base station with no hardware, and print its dashboard's address
	@$(MAKE) -s -j$(JOBS) $(DEMO_MODULES) host-BtsNode host-Esp32Gateway
	@exec node extras/demo/demo.js $(BUILD)

demo-tools:
	@node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2019))' \
	  2>/dev/null && command -v npm >/dev/null || \
	  { echo "The demo needs Node.js 20.19 or later, with npm." >&2; exit 1; }
	@$(APT_INSTALL) $(HOST_PACKAGES)
	@command -v $(CXX) >/dev/null || { echo "The demo needs a C++ compiler, such as g++." >&2; exit 1; }
	@echo '#include <mosquitto.h>' | $(CXX) $(CPPFLAGS) -E -x c++ - >/dev/null 2>&1 || \
	  { echo "The demo needs libmosquitto and its header, mosquitto.h." >&2; exit 1; }

# A fresh clone gets only the "dependencies" of package.json. That install is then dated back, so
# that the tests still install the rest.
$(DEMO_MODULES): package-lock.json
	@if [ -e $(NODE_MODULES) ]; then $(MAKE) $(NODE_MODULES); else \
	  echo "Installing Node-RED, the dashboard and the broker into node_modules/" && \
	  npm ci --omit=dev --no-audit --no-fund --loglevel=error && \
	  touch -t 200001010000 $(NODE_MODULES); fi
	@touch $@
