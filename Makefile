# make poster | test | install | deb. docs/architecture.md lists the rest.

BUILD ?= build
CLANG_BUILD ?= build/clang
PREFIX ?= /usr/local
NODE_TOOLS = tests/node_modules
CFLAGS ?= -O2 -g
# The folder of CodeMirror 5, the studio's editor.
CODEMIRROR ?= /usr/share/javascript/codemirror
# The glyphs of font = "stroke".
HERSHEY ?= /usr/share/hershey-fonts/futural.jhf
# Which of engine/os/system_*.c to use.
SYSTEM ?= $(if $(shell getconf GNU_LIBC_VERSION 2>/dev/null),linux,posix)
MAKEFLAGS += --no-print-directory $(if $(filter 0,$(MAKELEVEL)),-j$(shell getconf _NPROCESSORS_ONLN))

# A seed must draw the same artwork everywhere: no fused multiply-add, and no maths worked out by
# the compiler's own routines. See engine/base/exact.h.
EXACT = sin cos tan sincos asin acos atan atan2 sinh cosh tanh cbrt hypot pow exp exp2 expm1 log \
  log2 log10 log1p
LANGUAGE = -std=gnu11 -D_GNU_SOURCE -Iengine -pthread -fsigned-char -ffp-contract=off -fno-math-errno \
  $(EXACT:%=-fno-builtin-%)
WARNINGS = -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla \
  -Werror=implicit-function-declaration -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68
SANITIZE = -O1 -g -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all

INCLUDES = $(shell cat $(BUILD)/cflags)
LINKED = $(shell cat $(BUILD)/libs)
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(INCLUDES) $(CFLAGS) $(SIMD)

SOURCES := $(sort $(shell find engine -name '*.c' ! -name 'system_*') engine/os/system_$(SYSTEM).c)
ifeq ($(findstring x86_64,$(shell $(CC) -dumpmachine 2>/dev/null || uname -m)),)
SOURCES := $(filter-out %_avx2.c %_avx512.c,$(SOURCES))
endif
EMBEDDED := $(sort $(shell find scripts/craze -name '*.lua') $(shell find engine/studio/page -type f)) \
  $(sort $(wildcard gallery/*.lua)) $(sort $(shell find examples -type f ! -name '.*'))
EDITOR_SCRIPTS = lib/codemirror mode/lua/lua addon/hint/show-hint addon/comment/comment addon/edit/matchbrackets \
  addon/dialog/dialog addon/search/searchcursor addon/search/search
EDITOR_STYLES = lib/codemirror addon/hint/show-hint addon/dialog/dialog
OBJECTS := $(SOURCES:%.c=$(BUILD)/%.o) $(BUILD)/embedded.o $(BUILD)/stb.o
ENGINE := $(filter-out $(BUILD)/engine/cli/%,$(OBJECTS))
UNIT_TESTS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/unit/*.c))
PEERS := $(patsubst %.c,$(BUILD)/%,$(wildcard tests/bench/*.c))

.PHONY: all poster test test-sanitized test-full fuzz lint format bench docs gallery \
  install uninstall deb bundle clean packages
.DELETE_ON_ERROR:

all: $(BUILD)/craze

poster: all
	$(BUILD)/craze render gallery/kintsugi.lua -o $(BUILD)/poster.png
	$(BUILD)/craze render gallery/kintsugi.lua --quality 95 -o $(BUILD)/poster.svg -o $(BUILD)/poster.pdf
	@echo "Wrote $(BUILD)/poster.png, $(BUILD)/poster.svg and $(BUILD)/poster.pdf"

test test-sanitized test-full: TASKS = test
test: all $(UNIT_TESTS) $(BUILD)/craze-starved $(NODE_TOOLS)
	@lua5.4 tests/run.lua $(BUILD) $(ONLY)

test-sanitized: | packages
	@CRAZE_SANITIZED=1 $(MAKE) BUILD=build/asan CFLAGS='$(SANITIZE)' test

# It adds the files that end in _full_test, many more seeds, and a second build to compare with.
test-full: | packages
	@scripts/dev/packages full
	@$(MAKE) CC=clang CFLAGS=-O2 BUILD=$(CLANG_BUILD) all
	@CRAZE_FULL=1 CRAZE_OTHER=$(CLANG_BUILD)/craze $(MAKE) test
	@CRAZE_SLOW=1 $(MAKE) test-sanitized

fuzz: TASKS = fuzz
fuzz: | packages
	@$(MAKE) CC=clang BUILD=build/fuzz CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' all build/fuzz/fuzzer
	@scripts/dev/fuzz build/fuzz $(or $(SECONDS_EACH),300) $(ONLY)

lint format: TASKS = lint test
lint format: $(NODE_TOOLS) $(BUILD)/cflags
	@scripts/dev/lint $@ $(LANGUAGE) $(WARNINGS) $(INCLUDES)

# The last release, from git's history, as a peer.
RELEASE = 6f36b89
LAST_RELEASE = $(BUILD)/$(RELEASE)/build/craze
bench: TASKS = bench
bench: all $(LAST_RELEASE) $(PEERS) $(NODE_TOOLS)
	@status=0; lua5.4 tests/bench/run.lua $(BUILD) $(LAST_RELEASE) "$(ONLY)" || status=1; \
	case studio in *"$(ONLY)"*) node tests/bench/studio.js $(BUILD)/craze $(LAST_RELEASE) || status=1 ;; esac; exit $$status

$(LAST_RELEASE): | packages
	@mkdir -p $(BUILD)/$(RELEASE) && git archive $(RELEASE) | tar -x -C $(BUILD)/$(RELEASE)
	@$(MAKE) -C $(BUILD)/$(RELEASE) BUILD=build

docs: TASKS = test
docs: all $(NODE_TOOLS)
	@scripts/dev/docs $(BUILD)/craze

gallery: all
	@scripts/dev/gallery $(BUILD)/craze

install: all
install uninstall:
	@scripts/packaging/install $@ $(BUILD)/craze "$(PREFIX)" "$(DESTDIR)"

deb: TASKS = deb
deb: all
	@scripts/packaging/deb $(BUILD)/craze

bundle: TASKS += bundle
bundle: all
	@scripts/packaging/bundle $(BUILD)/craze

clean:
	rm -rf build $(NODE_TOOLS)

packages:
	@scripts/dev/packages build $(TASKS)

# StyLua comes from its makers' npm package too: conda-forge's build reads only Lua 5.1.
$(NODE_TOOLS): tests/package.json | packages
	@command -v npm >/dev/null || scripts/dev/packages npm
	@echo "Installing the tools of $< into $@" >&2
	@npm install --prefix tests --silent --no-package-lock && touch $@

$(BUILD)/cflags: scripts/dev/libraries | packages
	@CODEMIRROR='$(CODEMIRROR)' HERSHEY='$(HERSHEY)' scripts/dev/libraries $(BUILD) $(CC) $(LDFLAGS)

$(BUILD)/craze: $(OBJECTS)
	@echo "  link $@"
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LINKED) -o $@

$(BUILD)/%_avx2.o: SIMD = -mavx2
$(BUILD)/%_avx512.o: SIMD = -mavx512f -mavx512dq
$(BUILD)/%.o: %.c Makefile | $(BUILD)/cflags
	@mkdir -p $(@D)
	@$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/embedded.o: $(EMBEDDED) scripts/dev/embed | $(BUILD)/cflags
	@mkdir -p $(@D)
	@cat $(EDITOR_SCRIPTS:%=$(CODEMIRROR)/%.js) > $(BUILD)/codemirror.js
	@cat $(EDITOR_STYLES:%=$(CODEMIRROR)/%.css) > $(BUILD)/codemirror.css
	@scripts/dev/embed $(EMBEDDED) stroke.jhf=$(HERSHEY) \
	  $(foreach name,codemirror.js codemirror.css,engine/studio/page/$(name)=$(BUILD)/$(name)) > $(BUILD)/embedded.c
	@$(COMPILE) -c $(BUILD)/embedded.c -o $@

# Most systems have stb as a header alone. It is not ours to sanitize.
$(BUILD)/stb.o: | $(BUILD)/cflags
	@echo '#include <stb_image_write.h>' | \
	  $(CC) -O2 -ffp-contract=off -DSTB_IMAGE_WRITE_IMPLEMENTATION $(INCLUDES) -x c -c - -o $@

$(UNIT_TESTS): %: %.o $(ENGINE)
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LINKED) -lcmocka -o $@

$(BUILD)/fuzzer: $(BUILD)/tests/fuzz/fuzzer.o $(ENGINE)
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $(LDFLAGS) $^ $(LINKED) -Wl,--wrap=image_allocate -o $@

$(BUILD)/craze-starved: $(OBJECTS) $(BUILD)/tests/cli/starve.o
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LINKED) -Wl,--wrap=calloc,--wrap=realloc,--wrap=lua_newstate -o $@

$(PEERS): %: %.o
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LINKED) -o $@

include tests/systems/systems.mk
-include $(OBJECTS:.o=.d) $(UNIT_TESTS:=.d) $(BUILD)/tests/fuzz/fuzzer.d
