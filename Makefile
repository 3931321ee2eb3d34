export CGO_ENABLED := 0

GOLANGCI_LINT := bin/golangci-lint-v2.15.0
ACTIONLINT    := bin/actionlint-v1.7.12
APIDIFF       := bin/apidiff-v0.0.0-20261121134650-e1094eeca1b5
KUSTCHECK     := bin/kustcheck

# One release from each era of the founding reports.
GATE_ENGINES := --engine kustomize@v4.5.7 --engine kustomize@v5.8.2
# This one takes up to 2 s a build, so the gate gives it a quarter of the cases. The matrix gives it all.
SLOW_ENGINE  := --engine kubectl@1.24.3 --shard 1/4
NEIGHBOURS   := --engine argocd@v3.2.12 --engine apply-setters@v0.2.0 --engine flux@v1.41.0
HELMS        := helm@3.19.0 helm@4.2.0

FUZZ_ENGINE ?= library
FUZZ_TIME   ?= 5m
PLATFORMS   ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

CONCURRENT := ./engines ./runner ./golden ./fuzz ./internal/exec/... ./internal/files/... ./internal/kube/secrets \
  ./internal/reference/ignore ./internal/app/compare ./internal/app/snapshot ./internal/app/gate

# The browser test is a module of its own, which keeps its driver out of go.mod.
BROWSER_TEST := internal/render/site/browsertest

# Guests that import modules outside go.mod. The slow ones take minutes to compile.
EXTERNAL_GUESTS := internal/exec/guest/external
QUICK_GUESTS    := strategic-merge $(filter apply-setters@%,$(NEIGHBOURS))
SLOW_GUESTS     := $(filter argocd@% flux@%,$(NEIGHBOURS))
GUESTS          ?= $(QUICK_GUESTS) $(SLOW_GUESTS)

.PHONY: lint-guests lint-quick-guests
.PHONY: run build test test-short test-race outputs browser-test lint api-check api-release helm gate releases matrix goldens neighbours
.PHONY: site screenshots docs docs-check bin/compatibility.md new-release fuzz bench dist

## run: the corpus on the default engines
run: build
	$(KUSTCHECK) run

build:
	go build -trimpath -o $(KUSTCHECK) ./cmd/kustcheck

## test: every test; the first run builds two kustomize releases from their Go modules
test:
	go test -trimpath -timeout 20m ./...

## test-short: the tests that install and build no release
test-short:
	KUSTCHECK_SOURCES=none go test -trimpath -short ./...

## test-race: the packages that run goroutines, under the race detector, which needs a C compiler
test-race:
	CGO_ENABLED=1 go test -trimpath -short -race $(CONCURRENT)

## outputs: renew the whole-output tests after a deliberate change, then read the diff
outputs:
	go test -trimpath ./cmd/kustcheck -run '^TestOutput$$' -update

## browser-test: the site in headless Chromium, from CHROME_BIN or the PATH
browser-test: build
	KUSTCHECK=$(CURDIR)/$(KUSTCHECK) go -C $(BROWSER_TEST) test -trimpath -count=1 $(FLAGS)

## screenshots: every view in light, dark and phone width, in dist/screenshots; one goes to docs/images
screenshots:
	mkdir -p dist/screenshots docs/images
	SCREENSHOTS=$(CURDIR)/dist/screenshots $(MAKE) browser-test FLAGS=-ginkgo.focus=window
	cp dist/screenshots/overview-light.png docs/images/site.png

## lint: Go code, workflows and cases
lint: build $(GOLANGCI_LINT) $(ACTIONLINT)
	$(GOLANGCI_LINT) run
	cd $(BROWSER_TEST) && $(CURDIR)/$(GOLANGCI_LINT) run
	$(GOLANGCI_LINT) fmt --diff $(EXTERNAL_GUESTS)
	! grep -rnE '^.{141}' $(EXTERNAL_GUESTS)
	$(ACTIONLINT)
	$(KUSTCHECK) case lint

## lint-guests: compile and lint GUESTS against their own modules
lint-guests: $(GOLANGCI_LINT)
	go test -trimpath -count=1 -timeout 60m ./internal/exec/guest -linter $(abspath $(GOLANGCI_LINT)) -guests '$(GUESTS)'

lint-quick-guests:
	$(MAKE) lint-guests GUESTS='$(QUICK_GUESTS)'

$(GOLANGCI_LINT):
	GOBIN=$(CURDIR)/bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(lastword $(subst -, ,$@))
	mv bin/golangci-lint $@

$(ACTIONLINT):
	GOBIN=$(CURDIR)/bin go install github.com/rhysd/actionlint/cmd/actionlint@$(lastword $(subst -, ,$@))
	mv bin/actionlint $@

## api-check: fail if the exported Go API breaks a program that was written for tools/api/released.txt
# apidiff exits 0 whatever it finds. The underscore keeps the two packages out of ./... patterns.
api-check: $(APIDIFF)
	mkdir -p bin/_api/released bin/_api/current
	cp tools/api/released.txt bin/_api/released/api.go
	go run -trimpath ./tools/api > bin/_api/current/api.go
	$(APIDIFF) -incompatible ./bin/_api/released ./bin/_api/current > bin/_api/breaks.txt
	@if [ -s bin/_api/breaks.txt ]; then cat bin/_api/breaks.txt; echo 'these changes break the released Go API' >&2; exit 1; fi

## api-release: store the API of a new release, which has to keep that of the last
api-release: api-check
	cp bin/_api/current/api.go tools/api/released.txt

$(APIDIFF):
	GOBIN=$(CURDIR)/bin go install golang.org/x/exp/cmd/apidiff@$(patsubst bin/apidiff-%,%,$@)
	mv bin/apidiff $@

helm: build
	$(KUSTCHECK) engines install $(HELMS)

## gate: three real releases against the committed goldens
gate: helm
	$(KUSTCHECK) run --no-skips $(GATE_ENGINES) $(FLAGS)
	$(KUSTCHECK) run --no-skips $(SLOW_ENGINE) $(FLAGS)

# v5.8.3 needs a newer Go than this project does.
releases: helm
	GOTOOLCHAIN=go1.27.3 $(KUSTCHECK) engines install kustomize@v5.8.3
	$(KUSTCHECK) engines install releases

## matrix: every release against the committed goldens; FLAGS adds flags, such as --focus
matrix: releases
	$(KUSTCHECK) run --no-skips --engine releases --engine library --engine reference $(FLAGS)

## goldens: record every release
goldens: releases
	$(KUSTCHECK) run --update --engine releases --engine library --engine reference $(FLAGS)

## neighbours: the real Argo CD, apply-setters and Flux code; FLAGS=--update records them
neighbours: build
	$(KUSTCHECK) run $(NEIGHBOURS) $(FLAGS)

## site: dist/site/index.html, from the goldens or from the results files in FLAGS
site: build
	$(KUSTCHECK) report --format html --output dist/site/index.html $(FLAGS)

bin/compatibility.md: build
	$(KUSTCHECK) report --by-feature --format markdown --output $@
	printf '\n%s %s\n' '`make docs` writes this page from the goldens, and [the site](reports.md#the-site) has every case.' \
	  'The corpus seeks out faults, and its bases and expectations are [model-labelled](cases.md#header).' >> $@

## docs: docs/compatibility.md, from the goldens
docs: bin/compatibility.md
	cp $< docs/compatibility.md

docs-check: bin/compatibility.md
	@diff -u docs/compatibility.md $< || { echo 'docs/compatibility.md is stale: run `make docs`' >&2; exit 1; }

## new-release: fail if the latest kustomize v5 has no goldens, after showing what it changes
new-release: build
	@set -e; \
	latest=kustomize@$$(go list -m -f '{{.Version}}' sigs.k8s.io/kustomize/kustomize/v5@latest); \
	recorded=$$($(KUSTCHECK) engines list | awk '/^kustomize@/ && $$3 == "yes" {print $$1}'); \
	if echo "$$recorded" | grep -qxF "$$latest"; then echo "$$latest has goldens"; exit 0; fi; \
	$(KUSTCHECK) engines install $(HELMS); \
	GOTOOLCHAIN=auto $(KUSTCHECK) run --engine "$$latest" --baseline "$$(echo "$$recorded" | tail -n 1)" $(FLAGS) || true; \
	echo "$$latest has no goldens: add it to engines.Releases, then run make goldens docs" >&2; exit 1

## fuzz: fail on a finding that neither the corpus nor an earlier run holds, and leave it in findings/
EARLIER := $(wildcard findings/*.txtar)
fuzz: build
	$(if $(EARLIER),mkdir -p findings/earlier && cp -R findings/*-* findings/earlier && rm -r findings/*-*)
	$(KUSTCHECK) fuzz --engine $(FUZZ_ENGINE) --time $(FUZZ_TIME) --out findings \
	  $(if $(EARLIER)$(wildcard findings/earlier/*),--known findings/earlier) $(FLAGS)

## bench: run beside a loop of kustomize build, then the differ at two sizes
bench: build
	go run -trimpath ./tools/bench $(FLAGS)
	go test -trimpath -run '^$$' -bench Diff -benchmem ./internal/kube/manifest

## dist: an archive for each of PLATFORMS, named VERSION, with checksums, in dist/release
dist:
	rm -rf dist/release dist/bin && mkdir -p dist/release
	set -e; for platform in $(PLATFORMS); do \
	  export GOOS=$${platform%/*} GOARCH=$${platform#*/}; \
	  binary=dist/bin/kustcheck$$(go env GOEXE); \
	  if [ $$GOOS = windows ]; then format=zip; else format=tar.gz; fi; \
	  go build -trimpath -ldflags "-s -w -X $$(go list -m)/internal/cli.releaseVersion=$(VERSION)" -o $$binary ./cmd/kustcheck; \
	  git archive --add-file $$binary --output dist/release/kustcheck-$$GOOS-$$GOARCH.$$format HEAD README.md docs schemas; \
	done
	cd dist/release && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) kustcheck-* > checksums.txt
