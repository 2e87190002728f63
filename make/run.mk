# `make run`: everything from a fresh system to a picture.

# Builds in a second make, which can see the libraries that have just been installed.
BUILD_WITH_ALL_CORES = $(MAKE) --no-print-directory -j$(JOBS)
# A small Pi has four cores, but memory for one compiler.
JOBS ?= $(shell awk -v cores="$$(nproc)" '/^MemTotal/ { print $$2 < 1500000 ? 1 : cores }' /proc/meminfo)

.PHONY: run

run:
	@tools/need run
	@$(BUILD_WITH_ALL_CORES) all
	@$(BUILD)/moshbox run -c etc/moshbox.ini --set picture.standby=demo --need-display; \
	status=$$?; [ $$status = 3 ] || exit $$status; \
	echo "There is no display to take, so here are ten seconds of the demo, in moshbox-demo.mp4."; \
	$(BUILD)/moshbox render demo moshbox-demo.mp4 -c etc/moshbox.ini \
		--play mosh@1-4.8 --play melt@5.7-8 --play bloom@8.8
