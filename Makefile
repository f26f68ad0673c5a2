export CGO_ENABLED = 0

BINARY    = bin/triplescore
VERSION  ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
LDFLAGS   = -X main.version=$(VERSION)
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
FUZZTIME ?= 1m
PYTHON   ?= python3
FLAGS     = $(if $(DATA),--data "$(DATA)") $(if $(MODEL),--model "$(MODEL)") $(if $(ENGINE),--engine "$(ENGINE)")

.PHONY: suite builtin build train reproduce ablation test race fuzz lint bench dist clean

build:
	go build -ldflags "$(LDFLAGS)" -o $(BINARY) ./cmd/triplescore

train reproduce: build
	$(BINARY) $@ $(FLAGS)

# One line for each change to the feature families: pooled ACC, ASD and TAU over 3 repeats.
ablation: build
	@for change in --with= --with=name --with=entities \
		$$($(BINARY) __complete cv --without '' 2>/dev/null | sed -n 's/^[a-z]/--without=&/p'); do \
		table=$$($(BINARY) cv $(FLAGS) --quiet --repeats 3 --scorer ensemble $$change) || exit 1; \
		echo "$$table" | awk -v change=$$change '/^ensemble .*default/ { print change, $$(NF-2), $$(NF-1), $$NF; exit }'; \
	done

# Both read the labelled sets and the Cup from the folder TRIPLESCORE_SHARED.
suite:
	go run ./cmd/suite "$(TRIPLESCORE_SHARED)"

builtin:
	go run ./cmd/suite -fit ensemble/labelfree/weights.json "$(TRIPLESCORE_SHARED)"

test:
	go test ./...
	go test -tags purego ./internal/kernel ./models ./features/embedding/...

.PHONY: test-arm64
# It needs qemu-user. That cannot start the programs which the commands' tests run, and reports no address for a fault in a mapped file.
test-arm64:
	GOARCH=arm64 TRIPLESCORE_SHARED= go test -exec qemu-aarch64 -skip 'FileCutShortUnderAModel' $$(go list ./... | grep -v /cmd/)

# Without the setting, each of the many processes that the tests start would sleep for a second.
race:
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race -timeout 20m ./...

fuzz:
	@for package in $$(go list ./...); do for target in $$(go test -list '^Fuzz' $$package | grep '^Fuzz'); do \
		go test -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x $$package || exit 1; \
	done; done

lint:
	go -C tools build -o ../bin/golangci-lint github.com/golangci/golangci-lint/v2/cmd/golangci-lint
	bin/golangci-lint run ./...
	go vet ./...

.PHONY: lint-python test-python
# For these two, PYTHON is that of a virtual environment with python/requirements-dev.txt.
lint-python:
	$(PYTHON) -m ruff check --no-cache --config python/pyproject.toml $$(git ls-files '*.py')
	$(PYTHON) -m mypy --cache-dir bin/mypy --config-file python/pyproject.toml $$(git ls-files '*.py')

# Installs the wheel, and tests it away from the checkout.
test-python:
	$(PYTHON) -m pip install --quiet --force-reinstall ./python
	away=$$(mktemp -d) && trap 'rm -r "$$away"' EXIT && cp -R python/tests python/examples python/pyproject.toml "$$away" && \
		$(PYTHON) -m pytest --quiet "$$away/tests"

bench: build
	go run ./cmd/bench -binary $(BINARY) -python $(PYTHON) $(if $(ONLY),-only $(ONLY))

.PHONY: readers
# PYTHON needs cmd/bench/readers/requirements.txt. The models are fetched from Hugging Face.
readers: build
	$(PYTHON) -B cmd/bench/readers/compare.py $(BINARY) "$(TRIPLESCORE_SHARED)"

.PHONY: wordtable
# PYTHON needs models/wordtable/requirements.txt. The two encoders are fetched from Hugging Face.
wordtable:
	$(PYTHON) models/wordtable/distil.py models/wordtable/table.bin

dist:
	rm -rf dist
	@set -e; for platform in $(PLATFORMS); do \
		export GOOS=$${platform%/*} GOARCH=$${platform#*/}; name=triplescore-$(VERSION)-$$GOOS-$$GOARCH; \
		echo $$name; mkdir -p dist/$$name; \
		go build -trimpath -ldflags "-s -w $(LDFLAGS)" -o dist/$$name/ ./cmd/triplescore; \
		cp -R README.md CHANGELOG.md NOTICE.md docs dist/$$name; \
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/triplescore | sort -u | \
		while read -r module dir; do \
			find "$$dir" -maxdepth 1 -type f \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'unlicense*' -o -iname 'notice*' \) \
				-exec printf '\n==== %s ====\n\n' "$$module" \; -exec cat {} \; ; \
		done > dist/$$name/THIRD-PARTY-LICENSES.txt; \
		if [ $$GOOS = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi; \
		rm -r dist/$$name; \
	done

clean:
	rm -rf bin dist
