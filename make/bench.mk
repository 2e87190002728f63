# The published figures. check-cost and check-motion are deterministic, and fail if a figure slips.
# BASELINE names the reference shader's file, for `make bench` to time beside ours.

BENCH = $(TEST_ENV) PYTHONPATH=tests /usr/bin/python3

.PHONY: bench-tools check-cost check-motion bench docs

bench-tools:
	@tools/need run test bench
	@$(BUILD_WITH_ALL_CORES) all $(BUILD)/settings_manual

check-cost: bench-tools
	$(BENCH) tests/bench/cost.py $(BASELINE)

check-motion: bench-tools
	$(BENCH) tests/bench/quality.py

bench: check-cost check-motion
	$(BENCH) tests/bench/timing.py $(BASELINE)

# Remakes the table of keys, and every picture. The browser tests leave the screenshots.
docs: bench-tools test-browser
	{ sed '/^## Every key/q' docs/settings.md; $(BUILD)/settings_manual; } >$(BUILD)/settings.md
	cp $(BUILD)/settings.md docs/settings.md
	$(BENCH) tools/pictures.py docs/pictures
