# The tests that need no GPU and no devices. Each test_*.c is a cmocka program.

PYTEST := /usr/bin/python3 -m pytest -q -p no:cacheprovider
TEST_ENV = MOSHBOX=$(abspath $(BUILD)/moshbox) LIBGL_ALWAYS_SOFTWARE=1
TEST_PROGRAMS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/test_*.c tests/render/test_*.c))
TEST_SUPPORT := $(patsubst %,$(BUILD)/%.o,$(wildcard tests/support/*.c))
FUZZERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/fuzz/fuzz_*.c))
FUZZ_S ?= 30

.PHONY: test test-programs test-c test-cli test-browser test-sanitize fuzz run-fuzzers

test:
	@tools/need run test
	@$(BUILD_WITH_ALL_CORES) test-programs
	@$(MAKE) --no-print-directory test-c test-cli

$(BUILD)/tests/%.c.o: COMPILE_C += -Itests

$(TEST_PROGRAMS): %: %.c.o $(TEST_SUPPORT) $(BUILD)/libmoshbox.a
	@$(LINK) -lcmocka

test-programs: $(TEST_PROGRAMS) $(BUILD)/moshbox $(BUILD)/settings_manual

test-c: $(TEST_PROGRAMS)
	@set -e; for program in $^; do echo "$$program"; $(TEST_ENV) $$program; done

test-cli: $(BUILD)/moshbox $(BUILD)/settings_manual
	$(TEST_ENV) $(PYTEST) -n auto tests/cli

test-browser:
	@tools/need run test browser
	@$(BUILD_WITH_ALL_CORES) all
	$(TEST_ENV) $(PYTEST) tests/browser

# A finding ends the program with a status that no test expects.
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZER_ENV := ASAN_OPTIONS=exitcode=99 UBSAN_OPTIONS=exitcode=99 \
	LSAN_OPTIONS=suppressions=$(abspath tests/support/leaks.txt):print_suppressions=0

build-sanitize/moshbox: build-sanitize/tests/support/keep_loaded.c.o

test-sanitize:
	$(SANITIZER_ENV) $(MAKE) test BUILD=build-sanitize CFLAGS='$(SANITIZE)' CXXFLAGS='$(SANITIZE)'

fuzz:
	@tools/need run lint
	$(SANITIZER_ENV) $(MAKE) -j$(JOBS) run-fuzzers BUILD=build-fuzz CC=clang CXX=clang++ \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' CXXFLAGS='$(SANITIZE)'

$(FUZZERS): %: %.c.o $(BUILD)/libmoshbox.a
	@$(LINK) -fsanitize=fuzzer

run-fuzzers: $(FUZZERS)
	@set -e; for fuzzer in $^; do \
		mkdir -p $$fuzzer.corpus; cp etc/*.ini examples/* tests/fuzz/requests.txt $$fuzzer.corpus; \
		$$fuzzer $$fuzzer.corpus -seed=1 -max_total_time=$(FUZZ_S) -max_len=4096 -verbosity=0 \
			-print_final_stats=1 -close_fd_mask=2 -artifact_prefix=$(BUILD)/; \
	done
