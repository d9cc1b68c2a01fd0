# Sketches as programs for this computer: `make host-BtsNode` builds $(BUILD)/host/BtsNode.
# Warnings are not errors here, so that the demo builds with compilers newer than ours.

HOST := $(BUILD)/host
HOST_PACKAGES := g++ libmosquitto-dev
HOST_INCLUDES := -Isrc -Iextras/host/board -Iextras/host/network
HOST_FLAGS := -O1 -fno-rtti -fno-exceptions -Wall -Wextra -MMD -MP
HOST_OBJECTS := $(patsubst %.cpp,$(HOST)/obj/%.o,$(LIBRARY_SOURCES) $(wildcard extras/host/*/*.cpp))
HOST_EXAMPLES := $(patsubst examples/%/,%,$(wildcard examples/*/))

.PHONY: $(HOST_EXAMPLES:%=host-%)
$(HOST_EXAMPLES:%=host-%): host-%: $(HOST)/%

$(HOST)/obj/src/%.o: src/%.cpp
	@mkdir -p $(@D)
	@$(CXX) -std=gnu++11 $(HOST_FLAGS) -Isrc -Iextras/host/core -c $< -o $@

$(HOST)/obj/extras/%.o: extras/%.cpp
	@mkdir -p $(@D)
	@$(CXX) -std=gnu++17 $(HOST_FLAGS) $(HOST_INCLUDES) $(CPPFLAGS) -c $< -o $@

$(HOST)/libboard.a: $(HOST_OBJECTS)
	@rm -f $@ && $(AR) qcs $@ $^

# $(1) is the program's name and $(2) its sketch. Unlike the Arduino IDE, this makes no prototypes.
define HOST_SKETCH
$(HOST)/$(1): $(2) $(HOST)/libboard.a
	@$$(CXX) -std=gnu++11 $$(HOST_FLAGS) -MT $$@ -MF $(HOST)/obj/$(1).d $$(HOST_INCLUDES) -include Arduino.h \
	  -include secrets.h -x c++ $(2) -x none $(HOST)/libboard.a $$(LDFLAGS) -lmosquitto -o $$@.new
	@mv $$@.new $$@
endef
$(foreach name,$(HOST_EXAMPLES),$(eval $(call HOST_SKETCH,$(name),examples/$(name)/$(name).ino)))

-include $(shell find $(HOST) -name '*.d' 2>/dev/null)
