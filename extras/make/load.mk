# The load run: extras/load/. It takes minutes and needs an idle machine, so it is not in TESTS.
# LOAD chooses parts: `make load LOAD="registry journal"`. The others are `cost` and `fleet`.

.PHONY: load
load: $(NODE_MODULES) ## Measure CPU, memory and restarts with up to 10,000 devices
	@$(APT_INSTALL) mosquitto
	@node extras/load/load.js $(BUILD) $(LOAD)
