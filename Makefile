# The front door. CMakeLists.txt defines the build, and scripts/ does the rest.
PG_CONFIG ?= pg_config
export PG_CONFIG DESTDIR

# MERIT_COMMAND=OFF builds and installs the extension alone. These targets run the command, and so always build it.
ifneq ($(filter-out ON OFF,$(MERIT_COMMAND)),)
$(error MERIT_COMMAND is "$(MERIT_COMMAND)", and must be ON or OFF)
endif
export MERIT_COMMAND
package test test-ops test-install test-bare-debian demo psql serve bench sanitize fuzz lint reference: override MERIT_COMMAND = ON

.PHONY: all install installcheck test demo psql serve bench sanitize fuzz lint reference format clean
.PHONY: dependencies uninstall package dist test-ops test-install test-bare-debian

all:
	@scripts/build.sh

dependencies:
	@scripts/dependencies.sh build

install:
	@scripts/install.sh

uninstall:
	@scripts/uninstall.sh

package:
	@scripts/dependencies.sh package
	@scripts/package.sh

dist:
	@scripts/dist.sh

# Against the server that the PG* variables name, as for any extension.
installcheck:
	@scripts/regress.sh

test:
	@scripts/dependencies.sh test
	@scripts/test.sh $(ONLY)

test-ops:
	@scripts/dependencies.sh test-ops
	@scripts/test.sh $(or $(ONLY),ops)

test-install:
	@scripts/dependencies.sh test-install
	@test/install/package.sh
	@test/install/extension_alone.sh
	@test/install/routes.sh

test-bare-debian:
	@scripts/dependencies.sh test-bare-debian
	@test/install/bare_debian.sh

demo:
	@scripts/dependencies.sh build
	@scripts/demo.sh

psql:
	@scripts/dependencies.sh build
	@scripts/demo.sh psql

serve:
	@scripts/dependencies.sh build
	@scripts/demo.sh serve $(LISTEN)

bench:
	@scripts/dependencies.sh bench
	@QUICK=$(QUICK) bench/run.sh $(ONLY)

sanitize:
	@scripts/dependencies.sh test
	@scripts/sanitize.sh $(ONLY)

fuzz:
	@scripts/dependencies.sh build
	@scripts/fuzz.sh $(ONLY)

lint:
	@scripts/dependencies.sh lint
	@scripts/lint.sh $(ONLY)

reference:
	@mkdir -p build
	@scripts/reference.sh >build/reference.md && mv build/reference.md docs/reference/sql.md

format:
	@scripts/lint.sh format

clean:
	rm -rf build
