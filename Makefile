PREFIX ?= /usr/local
SWIFT_FLAGS ?=
ARCH ?= $(shell dpkg --print-architecture 2>/dev/null)
BINARY := .build/release/watthouse
# Debian roots belong to root and hold device files, so they stay out of the checkout.
ROOTS ?= /var/cache/watthouse
RELEASED := 7873675
PYTHON := .build/venv/bin/python
VENV := .build/venv/ready
export WATTHOUSE := $(CURDIR)/$(BINARY)

.NOTPARALLEL:
.PHONY: run build check test test-web test-swift test-end-to-end build-radio test-radio test-threads \
	test-examples test-package test-appliance test-bare \
	lint docs api-check torture fuzz bench link-order screenshots install uninstall package clean

run: build
	@Tools/need run
	$(BINARY) serve $(ARGS)

# One binary that needs no Swift toolchain to run.
build:
	@Tools/need build
	Tools/build-release --product watthouse $(SWIFT_FLAGS)

# The quick loop: no release build and no browser.
check: lint test-web test-swift

test: test-web test-swift test-end-to-end

test-web:
	@Tools/need node
	node --test Tests/Web/*.test.js

test-swift:
	@Tools/need build test
	swift test $(SWIFT_FLAGS)

# The binary as its users meet it: in three browsers, in a terminal, and beside Garmin's FIT SDK.
test-end-to-end: build $(VENV)
	@Tools/need browser
	$(PYTHON) -m pytest -q --timeout 300 $(ARGS) Tests/Browser Tests/Interop Tests/Commands

build-radio: build
	Tools/build-release --product bluez-conformance $(SWIFT_FLAGS)

# Against real BlueZ, in a virtual machine. GROUPS picks groups or scenarios.
test-radio: build-radio
	@Tools/need radio
	Tests/Radio/run .build/release $(GROUPS)

test-threads:
	@Tools/need build test
	WATTHOUSE_TARGETS=threads swift test --sanitize=thread --no-parallel --scratch-path .build/tsan $(SWIFT_FLAGS)

test-examples:
	Tools/check-examples

test-package: package
	Tools/check-install

# Boots Debian 13 under QEMU, upgrades from the released package, and cuts the power during a ride.
test-appliance: build $(VENV) .build/released/package.deb
	@Tools/need package appliance
	$(PYTHON) -m pip install --quiet --disable-pip-version-check bumble==0.0.236
	rm -rf .build/appliance
	Packaging/build-deb $(BINARY) .build/appliance
	Tools/debian-root $(ROOTS)/appliance Tests/Appliance/prepare .build/appliance/*.deb .build/released/package.deb \
		.build/appliance
	PYTHONPATH=Tests/Radio $(PYTHON) -B Tests/Appliance/run.py .build/appliance $(ARGS)

.build/released/package.deb:
	mkdir -p .build/released
	git archive $(RELEASED) | tar -x -C .build/released
	$(MAKE) -C .build/released package
	mv .build/released/dist/*.deb $@

# The README's two commands, on a new Debian 13 that has only git and make.
test-bare:
	Tools/check-bare $(ROOTS)/bare

lint: $(VENV)
	@Tools/need lint
	git ls-files -z '*.swift' | xargs -0 swift format lint --strict --parallel
	Tools/check-layers
	Tools/check-web
	NODE_PATH=/usr/share/nodejs eslint Web/app Tests/Browser Tests/Web
	Tools/api-types
	tsc -p jsconfig.json
	$(PYTHON) -m ruff check . $$(git grep -l '^#!.*python')
	shellcheck $$(git grep -lE '^#!.*\b(ba)?sh$$')

docs:
	@Tools/need build
	Tools/build-docs

api-check:
	@test -n "$(BASE)" || { echo "Name the commit to compare with: make api-check BASE=v0.1.0"; exit 2; }
	@Tools/need build
	Tools/check-api $(BASE)

torture: build
	Tools/torture $(BINARY) $(if $(QUICK),--rides 30) $(ARGS)

fuzz: build
	Fuzz/run $(BINARY) $(ARGS)

bench: build $(VENV)
	@Tools/need bench
	Benchmarks/run $(ARGS)

# Lists the functions that the linker keeps together, and links again.
link-order: build $(VENV)
	@Tools/need profile
	$(PYTHON) -B Benchmarks/link_order.py $(BINARY) Packaging/link/order.txt
	rm $(BINARY)
	$(MAKE) build

screenshots: build $(VENV)
	@Tools/need browser
	$(PYTHON) Tools/screenshots $(BINARY)

install: build
	Tools/install $(BINARY) "$(DESTDIR)$(PREFIX)"

uninstall:
	Tools/install --remove "$(DESTDIR)$(PREFIX)"

ifeq ($(ARCH),$(shell dpkg --print-architecture 2>/dev/null))
package: build
	@Tools/need package
	Packaging/build-deb $(BINARY) dist
else
package:
	@test "$(ARCH)" = arm64 || { echo "Only ARCH=arm64 can be built on another kind of machine."; exit 2; }
	Tools/debian-root $(ROOTS)/cross Packaging/cross-build dist
endif

clean:
	rm -rf .build Examples/.build dist

$(VENV): Tests/requirements.txt
	@Tools/need python
	python3 -m venv .build/venv
	$(PYTHON) -m pip install --quiet --disable-pip-version-check -r $<
	@touch $@
