# Tests on the virtual Pi, with the package installed. They need root, on x86-64.

SUITES ?= trixie bookworm
VIRTUAL_PI := VPI_PACKAGES='ffmpeg lintian socat' tests/system/rig/virtual-pi

.PHONY: test-system test-trixie test-soak test-arm

guest-package-%:
	VPI_SUITE=$* $(VIRTUAL_PI) chroot tests/system/build-package build-$*

guest-test-%:
	VPI_SUITE=$* $(PYTEST) tests/system

# The guests run side by side, since each spends much of its time waiting.
test-system: $(SUITES:%=guest-package-%)
	@tools/need test
	@$(MAKE) --no-print-directory -j --keep-going --output-sync $(SUITES:%=guest-test-%)

# ffmpeg and Mesa behave differently from one release to the next.
test-trixie:
	VPI_SUITE=trixie $(VIRTUAL_PI) chroot make test BUILD=build-trixie

# The long versions: ten mains cuts, two hundred faults, a million frames.
test-soak: guest-package-trixie $(BUILD)/tests/render/test_endurance
	SOAK=1 VPI_SUITE=trixie $(PYTEST) -s tests/system/test_endurance.py
	SOAK=1 $(TEST_ENV) $(BUILD)/tests/render/test_endurance

# Emulated, so it takes some minutes for each of the four.
test-arm:
	set -e; for suite in $(SUITES); do for arch in arm64 armhf; do \
		VPI_SUITE=$$suite VPI_ARCH=$$arch tests/system/rig/virtual-pi chroot sh -ec "tools/need; \
			make -j$$(nproc) BUILD=build-$$suite-$$arch CFLAGS='-O2 -Werror' CXXFLAGS='-O2 -Werror'; \
			build-$$suite-$$arch/moshbox check etc/moshbox.ini"; \
	done; done
