# `make install`, `make uninstall` and `make deb`. With DESTDIR, install only copies files.

PREFIX ?= /usr/local
UNIT_DIR ?= $(PREFIX)/lib/systemd/system
INI := /etc/moshbox/moshbox.ini

# Each is SOURCE:DESTINATION.
PROGRAMS = $(BUILD)/moshbox:$(PREFIX)/bin/moshbox tools/moshbox-quiet-boot:$(PREFIX)/sbin/moshbox-quiet-boot
DATA = $(BUILD)/moshbox.service:$(UNIT_DIR)/moshbox.service \
	systemd/moshbox.sysusers:$(PREFIX)/lib/sysusers.d/moshbox.conf \
	systemd/moshbox.tmpfiles:$(PREFIX)/lib/tmpfiles.d/moshbox.conf \
	tools/moshbox.bash:$(PREFIX)/share/bash-completion/completions/moshbox \
	man/moshbox.1:$(PREFIX)/share/man/man1/moshbox.1 \
	$(BUILD)/moshbox.ini.5:$(PREFIX)/share/man/man5/moshbox.ini.5 \
	man/moshbox-quiet-boot.8:$(PREFIX)/share/man/man8/moshbox-quiet-boot.8 \
	$(foreach f,$(wildcard docs/*.md docs/pictures/*),$f:$(PREFIX)/share/doc/moshbox/$(f:docs/%=%)) \
	$(foreach f,$(wildcard examples/*) etc/gestures.ini,$f:$(PREFIX)/share/doc/moshbox/examples/$(notdir $f))

.PHONY: manual install uninstall deb

$(BUILD)/settings_manual: $(BUILD)/tools/settings_manual.c.o $(BUILD)/libmoshbox.a
	@$(LINK)

$(BUILD)/moshbox.ini.5: man/moshbox.ini.5.in $(BUILD)/settings_manual
	@{ cat $<; $(BUILD)/settings_manual man; } >$@

manual: $(BUILD)/moshbox.ini.5

install:
	@[ -n "$(DESTDIR)" ] || tools/need run
	@$(BUILD_WITH_ALL_CORES) all manual
	@sed 's|/usr/bin/moshbox|$(PREFIX)/bin/moshbox|' systemd/moshbox.service >$(BUILD)/moshbox.service
	@set -e; for pair in $(PROGRAMS); do install -D "$${pair%%:*}" "$(DESTDIR)$${pair#*:}"; done
	@set -e; for pair in $(DATA); do install -Dm644 "$${pair%%:*}" "$(DESTDIR)$${pair#*:}"; done
	@[ -e "$(DESTDIR)$(INI)" ] || install -Dm644 etc/moshbox.ini "$(DESTDIR)$(INI)"
ifeq ($(DESTDIR),)
	systemd-sysusers $(PREFIX)/lib/sysusers.d/moshbox.conf
	systemd-tmpfiles --create $(PREFIX)/lib/tmpfiles.d/moshbox.conf
	systemctl enable $(UNIT_DIR)/moshbox.service
	@sync
	@echo 'Reboot, or run `sudo systemctl restart moshbox`, and the piece starts.'
endif

# The INI and the artist's pictures stay.
uninstall:
ifeq ($(DESTDIR),)
	-systemctl disable --now moshbox.service
	tools/moshbox-quiet-boot off
endif
	@for pair in $(PROGRAMS) $(DATA); do rm -f "$(DESTDIR)$${pair#*:}"; done
	@rm -rf "$(DESTDIR)$(PREFIX)/share/doc/moshbox"

# Built in a copy, so that the checkout and the folder above it stay clean.
deb:
	@tools/need
	rm -rf $(BUILD)/deb $(BUILD)/moshbox_*.deb
	mkdir -p $(BUILD)/deb/moshbox
	cp -r Makefile README.md debian docs etc examples make man shaders src systemd tools web $(BUILD)/deb/moshbox
	cd $(BUILD)/deb/moshbox && env -u MAKEFLAGS -u BUILD dpkg-buildpackage -b -us -uc -J$(JOBS)
	mv $(BUILD)/deb/moshbox_*.deb $(BUILD)/
	@ls $(BUILD)/moshbox_*.deb
