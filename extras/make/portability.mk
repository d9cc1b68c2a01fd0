# The seed store's suite runs over 200,000 modelled boots, which is slow without optimisation.
$(BUILD)/unit/test/test_seed/%.o: SANITIZE += -O1
