# The base station with no hardware. docs/demo.md has its settings.

.PHONY: demo demo-tools

demo: demo-tools ## Run the base station with no hardware, and print its dashboard's address
	@test -e $(NODE_MODULES) || echo "Installing Node-RED and the other npm packages into node_modules/"
	@npm_config_loglevel=error $(MAKE) -s -j$(JOBS) $(NODE_MODULES) host-BtsNode host-Esp32Gateway
	@exec node extras/demo/demo.js $(BUILD)

demo-tools:
	@node -e 'const [a, b] = process.versions.node.split("."); process.exit(+(a * 100 + +b < 2019))' \
	  2>/dev/null && command -v npm >/dev/null || \
	  { echo "The demo needs Node.js 20.19 or later, with npm." >&2; exit 1; }
	@$(APT_INSTALL) $(HOST_PACKAGES)
	@command -v $(CXX) >/dev/null || { echo "The demo needs a C++ compiler, such as g++." >&2; exit 1; }
	@echo '#include <mosquitto.h>' | $(CXX) $(CPPFLAGS) -E -x c++ - >/dev/null 2>&1 || \
	  { echo "The demo needs libmosquitto and its header, mosquitto.h." >&2; exit 1; }
