# The C++ suites in test/test_*/, under AddressSanitizer and UndefinedBehaviorSanitizer.
# `make unit-frame` runs test/test_frame alone. A suite names extra libraries in LIBS_<suite>.

UNIT := $(BUILD)/unit
UNIT_SUITES := $(patsubst test/test_%/,%,$(wildcard test/test_*/))
SANITIZE := -g1 -fsanitize=address,undefined -fno-sanitize-recover=all
UNIT_INCLUDES := -Isrc -Iextras/host/core -Itest -isystem /usr/include/doctest
UNIT_SHARED := $(patsubst %.cpp,$(UNIT)/%.o,$(wildcard test/*.cpp))
LIBS_gateway := -Wl,--wrap=malloc

TEST_PACKAGES += doctest-dev libsodium-dev
TESTS += unit

.PHONY: unit
unit: $(UNIT_SUITES:%=unit-%) ## Run the C++ suites

unit-%: $(UNIT)/test_%
	@echo "test/test_$*" && $< --no-intro

$(UNIT)/src/%.o: src/%.cpp
	@mkdir -p $(@D)
	@$(CXX) $(LIBRARY_FLAGS) -O1 $(SANITIZE) -fno-sanitize=vptr $(UNIT_INCLUDES) -MMD -MP -c $< -o $@

$(UNIT)/%.o: %.cpp
	@mkdir -p $(@D)
	@$(CXX) -std=gnu++17 -fno-rtti $(WARNINGS) $(SANITIZE) -fno-sanitize=vptr $(UNIT_INCLUDES) -MMD -MP -c $< -o $@

$(UNIT)/libvreg.a: $(LIBRARY_SOURCES:%.cpp=$(UNIT)/%.o)
	@rm -f $@ && $(AR) qcs $@ $^

define UNIT_SUITE
$(UNIT)/test_$(1): $(patsubst %.cpp,$(UNIT)/%.o,$(wildcard test/test_$(1)/*.cpp)) $(UNIT_SHARED) $(UNIT)/libvreg.a
	@$$(CXX) $$(SANITIZE) $$^ -lsodium $$(LIBS_$(1)) -o $$@
endef
$(foreach suite,$(UNIT_SUITES),$(eval $(call UNIT_SUITE,$(suite))))

-include $(shell find $(UNIT) -name '*.d' 2>/dev/null)
