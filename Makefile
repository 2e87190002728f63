# `make` builds $(BUILD)/moshbox. The files in make/ add the other targets.

VERSION := 0.1.0
BUILD ?= build

LIBRARIES := egl glesv2 gbm libdrm libcamera libgpiod libevdev inih libsystemd libcjson \
	libturbojpeg libmicrohttpd libqrencode

CFLAGS ?= -O2 -g
CXXFLAGS ?= -O2 -g
WARNINGS := -Wall -Wextra -Wshadow -Wformat=2 -Wvla -Wno-missing-field-initializers
C_WARNINGS := $(WARNINGS) -Wstrict-prototypes -Wmissing-prototypes

# Asked when first needed, because `make run` and `make test` may have to install the answer.
once = $(eval $1 := $$(shell $2))$($1)
LIBRARY_FLAGS = $(call once,LIBRARY_FLAGS,pkg-config --cflags $(LIBRARIES) | sed 's/-I/-isystem /g')
LIBRARY_LINKS = $(call once,LIBRARY_LINKS,pkg-config --libs $(LIBRARIES))
GPIOD_MAJOR = $(call once,GPIOD_MAJOR,pkg-config --modversion libgpiod | cut -d. -f1)

PREPROCESS = -Isrc -D_GNU_SOURCE -D_FILE_OFFSET_BITS=64 -DEGL_NO_X11 \
	-DMOSHBOX_VERSION='"$(VERSION)"' -DGPIOD_MAJOR=$(GPIOD_MAJOR) $(LIBRARY_FLAGS) $(CPPFLAGS)
# C23 and C++23, spelt as Raspberry Pi OS Bookworm's compilers know them.
# char is unsigned on Arm, so it is everywhere.
COMPILE_C = -std=gnu2x -funsigned-char $(C_WARNINGS) $(PREPROCESS)
COMPILE_CXX = -std=gnu++2b -funsigned-char $(WARNINGS) $(PREPROCESS)
LINK = $(CXX) $(CXXFLAGS) $(LDFLAGS) -Wl,--as-needed -o $@ $^ $(LIBRARY_LINKS) -lm -pthread

SOURCES := $(sort $(shell find src -name '*.c' -o -name '*.cpp'))
OBJECTS := $(patsubst %,$(BUILD)/%.o,$(filter-out src/main.c,$(SOURCES))) $(BUILD)/assets.o

SHADERS := $(sort $(shell find shaders -name '*.frag' -o -name '*.vert'))
ASSETS := $(SHADERS) $(sort $(wildcard etc/gestures.ini shaders/font.txt web/*))

.PHONY: all clean
.DELETE_ON_ERROR:
.SECONDARY:

all: $(BUILD)/moshbox

$(BUILD)/moshbox: $(BUILD)/src/main.c.o $(OBJECTS)
	@echo "  LINK $@"
	@$(LINK)

$(BUILD)/libmoshbox.a: $(OBJECTS)
	@rm -f $@
	@$(AR) rcs $@ $^

$(BUILD)/%.c.o: %.c
	@mkdir -p $(@D)
	@echo "  CC   $<"
	@$(CC) $(COMPILE_C) $(CFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/%.cpp.o: %.cpp
	@mkdir -p $(@D)
	@echo "  CXX  $<"
	@$(CXX) $(COMPILE_CXX) $(CXXFLAGS) -MMD -MP -c -o $@ $<

$(BUILD)/assets/shaders/%: shaders/% $(shell find shaders -name '*.glsl') tools/expand-includes.awk
	@mkdir -p $(@D)
	@awk -f tools/expand-includes.awk $< >$@

$(BUILD)/assets/%: %
	@mkdir -p $(@D)
	@cp $< $@

$(BUILD)/assets.c: $(ASSETS:%=$(BUILD)/assets/%) tools/embed
	@tools/embed $(BUILD)/assets $(ASSETS) >$@

$(BUILD)/assets.o: $(BUILD)/assets.c
	@$(CC) $(COMPILE_C) $(CFLAGS) -c -o $@ $<

clean:
	rm -rf $(BUILD)

include $(sort $(wildcard make/*.mk))
-include $(shell find $(BUILD) -name '*.[c]*.d' 2>/dev/null)
