# The checks on other systems than the one that builds. docs/installing.md says what each shows.

.PHONY: test-systems test-bundle test-newest test-posix test-arm test-macos
TOOLS = $(CURDIR)/build/tools
CONDA = micromamba create -y -q -c conda-forge -p

test-systems:
	@for check in bundle newest posix arm macos; do $(MAKE) test-$$check || exit; done

test-bundle: TASKS = test bare
test-bundle: bundle
	@lua5.4 tests/run.lua $(BUILD) systems/bundle

test-posix: | packages
	@$(MAKE) SYSTEM=posix BUILD=build/posix test

# libtiff shares qpdf's libjpeg, and libwebp is libtiff's. The rest are the headers that the first
# four ask pkg-config for.
$(TOOLS)/newest:
	@$(CONDA) $@ cairo pango qpdf geos libtiff libwebp-base expat zlib glib freetype xorg-xorgproto

test-newest: | packages $(TOOLS)/newest
	@PKG_CONFIG_PATH=$(TOOLS)/newest/lib/pkgconfig $(MAKE) BUILD=build/newest \
	  LDFLAGS=-Wl,-rpath,$(TOOLS)/newest/lib test
	@for library in cairo pango-1.0 qpdf geos_c; do \
	  ldd build/newest/craze | grep -q "$(TOOLS)/newest/lib/lib$$library\." || exit; done
	@build/newest/craze --version

$(TOOLS)/arm64: | packages
	@tests/systems/sysroot $@

ARM_BUILD = PKG_CONFIG_SYSROOT_DIR=$(TOOLS)/arm64 \
  PKG_CONFIG_LIBDIR=$(TOOLS)/arm64/usr/lib/aarch64-linux-gnu/pkgconfig:$(TOOLS)/arm64/usr/share/pkgconfig \
  $(MAKE) BUILD=build/arm64 CC='aarch64-linux-gnu-gcc --sysroot=$(TOOLS)/arm64'

test-arm: TASKS = test arm sysroot
test-arm: all $(TOOLS)/arm64
	+@$(ARM_BUILD) all
	@mkdir -p build/qemu
	@printf '#!/bin/sh\nexec qemu-aarch64 -L %s %s "$$@"\n' $(TOOLS)/arm64 $(CURDIR)/build/arm64/craze >build/qemu/craze
	@chmod +x build/qemu/craze
	@CRAZE_SECONDS=3000 lua5.4 tests/run.lua build/qemu cli/frozen

$(TOOLS)/zig:
	@$(CONDA) $@ zig=0.15

test-macos: TASKS = sysroot
test-macos: $(BUILD)/cflags $(TOOLS)/zig $(TOOLS)/arm64
	@tests/systems/macos $(TOOLS)/zig/bin/zig x86_64 / $(LANGUAGE) $(WARNINGS)
	@tests/systems/macos $(TOOLS)/zig/bin/zig aarch64 $(TOOLS)/arm64 $(LANGUAGE) $(WARNINGS)
