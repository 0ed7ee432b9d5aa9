# The front door. CMakeLists.txt defines the build, and scripts/ does the rest.
PG_CONFIG ?= pg_config
export PG_CONFIG DESTDIR

.PHONY: all install installcheck test demo psql bench lint format clean

all:
	@scripts/build.sh

install:
	@scripts/build.sh install

# Against the server that the PG* variables name, as for any extension.
installcheck:
	@scripts/regress.sh

test:
	@scripts/dependencies.sh test
	@scripts/test.sh $(ONLY)

demo:
	@scripts/dependencies.sh build
	@scripts/demo.sh

psql:
	@scripts/dependencies.sh build
	@scripts/demo.sh psql

bench:
	@scripts/dependencies.sh build
	@QUICK=$(QUICK) bench/run.sh $(ONLY)

lint:
	@scripts/dependencies.sh lint
	@scripts/lint.sh $(ONLY)

format:
	@scripts/lint.sh format

clean:
	rm -rf build
