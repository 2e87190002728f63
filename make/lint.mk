# `make lint` checks all the code, and `make format` mends its layout.

C_FILES = $(shell find src tests tools -name '*.[ch]' -o -name '*.cpp')
# The virtual Pi's drivers compile only in a kernel's tree.
TIDY_FILES = $(filter-out tests/system/rig/% %.h,$(C_FILES))
SCRIPTS = $(shell grep -rlE '^.!/(bin|usr/bin/env) ?/?(ba)?sh' .ci debian/p* tests tools) tools/moshbox.bash
PYTHON_SCRIPTS = $(shell grep -rlE '^.!.*python' tests tools)
MYPY := mypy --python-executable /usr/bin/python3 --ignore-missing-imports --cache-dir build/mypy

.PHONY: lint format lint-c lint-shaders lint-scripts

lint:
	@tools/need run test lint
	@$(MAKE) --no-print-directory -j$(JOBS) BUILD=build-lint CFLAGS='-O2 -Werror' CXXFLAGS='-O2 -Werror' \
		test-programs lint-c lint-shaders lint-scripts

format:
	clang-format -i $(C_FILES)

$(BUILD)/%.tidy: % .clang-tidy $(filter %.h,$(C_FILES))
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(if $(filter %.c,$<),$(COMPILE_C) -Itests,$(COMPILE_CXX)) 2>$@.log || { cat $@.log; false; }
	@touch $@

lint-c: $(TIDY_FILES:%=$(BUILD)/%.tidy)
	clang-format --dry-run --Werror $(C_FILES)

lint-shaders: $(SHADERS:%=$(BUILD)/assets/%)
	tools/lint-shaders $(BUILD)/assets/shaders

lint-scripts:
	shellcheck $(SCRIPTS)
	MYPYPATH=tests:tests/bench $(MYPY) --disallow-untyped-defs --follow-imports=silent tools/*.py
	set -e; for folder in tests/cli tests/system tests/browser tests/bench; do MYPYPATH=tests $(MYPY) $$folder/*.py; done
	set -e; for script in $(PYTHON_SCRIPTS); do MYPYPATH=$$(dirname $$script) $(MYPY) $$script; done
	tsc --noEmit --allowJs --checkJs --strict --target es2022 --lib es2022,dom,dom.iterable web/*.js
