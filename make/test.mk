# The tests that need no GPU and no devices. Each test_*.c is a cmocka program.

PYTEST := /usr/bin/python3 -m pytest -q -p no:cacheprovider
TEST_ENV = MOSHBOX=$(abspath $(BUILD)/moshbox) LIBGL_ALWAYS_SOFTWARE=1
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c tests/render/test_*.c))
TEST_SUPPORT := $(patsubst %,$(BUILD)/%.o,$(wildcard tests/support/*.c))

.PHONY: test-c test-cli

$(BUILD)/tests/%.c.o: COMPILE_C += -Itests

$(TEST_PROGRAMS): %: %.c.o $(TEST_SUPPORT) $(BUILD)/libmoshbox.a
	@$(LINK) -lcmocka

test-c: $(TEST_PROGRAMS)
	@set -e; for program in $^; do echo "$$program"; $(TEST_ENV) $$program; done

test-cli: $(BUILD)/moshbox
	$(TEST_ENV) $(PYTEST) tests/cli
