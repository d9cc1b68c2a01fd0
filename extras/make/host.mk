# Sketches as programs for this computer: `make host SKETCH=path/Name.ino` builds
# $(BUILD)/host/Name, and `make host-BtsNode` builds that example.
# Warnings are not errors here, so that the demo builds with compilers newer than ours.

HOST := $(BUILD)/host
HOST_PACKAGES := g++ libmosquitto-dev
HOST_INCLUDES := -Isrc -Iextras/host/board -Iextras/host/network
HOST_FLAGS := -O1 -fno-rtti -fno-exceptions -Wall -Wextra -MMD -MP
HOST_OBJECTS := $(patsubst %.cpp,$(HOST)/obj/%.o,$(LIBRARY_SOURCES) $(wildcard extras/host/*/*.cpp))
HOST_EXAMPLES := $(patsubst examples/%/,%,$(wildcard examples/*/))

BUILD_SKETCH = node extras/host/sketch/build.js $(1) $(HOST) $(CXX) -O1 -Wall -Wextra $(HOST_INCLUDES) $(CPPFLAGS) $(LDFLAGS)

# The path reaches the shell as a variable, so it may hold spaces and quotes.
.PHONY: host
host: ## Build any sketch for this computer, into build/host/: SKETCH=path/Name.ino
	@command -v node >/dev/null || { echo "Building a sketch needs Node.js 20.19 or later." >&2; exit 1; }
	@$(call BUILD_SKETCH,--check "$$SKETCH")
	@$(MAKE) -s -j$(JOBS) $(HOST)/libcore.a
	@$(call BUILD_SKETCH,"$$SKETCH")

.PHONY: $(HOST_EXAMPLES:%=host-%)
$(HOST_EXAMPLES:%=host-%): host-%: $(HOST)/%

$(HOST)/obj/src/%.o: src/%.cpp
	@mkdir -p $(@D)
	@$(CXX) -std=gnu++11 $(HOST_FLAGS) -Isrc -Iextras/host/core -c $< -o $@

$(HOST)/obj/extras/%.o: extras/%.cpp
	@mkdir -p $(@D)
	@$(CXX) -std=gnu++17 $(HOST_FLAGS) $(HOST_INCLUDES) $(CPPFLAGS) -c $< -o $@

# libcore.a leaves out what needs libmosquitto.
$(HOST)/libcore.a: $(filter-out %/PubSubClient.o,$(HOST_OBJECTS))
$(HOST)/libboard.a: $(HOST_OBJECTS)
$(HOST)/libcore.a $(HOST)/libboard.a:
	@rm -f $@ && $(AR) qcs $@ $^

# Other makefiles link sketches of their own with libboard.a, so an example brings that up to date.
define HOST_EXAMPLE
$(HOST)/$(1): $(wildcard examples/$(1)/* $(HOST)/obj/$(1).replaced extras/host/*/* src/*.h src/vreg/*.h src/vreg/*/*.h) $(HOST)/libcore.a $(HOST)/libboard.a
	@$$(call BUILD_SKETCH,examples/$(1)) >/dev/null
endef
$(foreach name,$(HOST_EXAMPLES),$(eval $(call HOST_EXAMPLE,$(name))))

# A test's sketch: $(1) is the program's name and $(2) its one C++ file.
define HOST_SKETCH
$(HOST)/$(1): $(2) $(wildcard $(HOST)/obj/$(1).replaced) $(HOST)/libboard.a
	@$$(CXX) -std=gnu++11 $$(HOST_FLAGS) -MT $$@ -MF $(HOST)/obj/$(1).d $$(HOST_INCLUDES) -include Arduino.h \
	  -include secrets.h -x c++ $(2) -x none $(HOST)/libboard.a $$(LDFLAGS) -lmosquitto -o $$@.new
	@mv $$@.new $$@
endef

-include $(shell find $(HOST) -name '*.d' 2>/dev/null)
