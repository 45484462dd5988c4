# Go and make are all that run, dist and test need. lint and bench also use npm.
GOLANGCI_LINT = v2.15.0
TYPESCRIPT = 7.1.2
AXE_CORE = 4.14.1
PEER = gpt-tokenizer@4.0.0
ESBUILD = 0.28.2

LINT = .tools/golangci-lint-$(GOLANGCI_LINT)/golangci-lint
NODE = .tools/node-$(TYPESCRIPT)-$(AXE_CORE)

.PHONY: run dist test lint tools accuracy bench fuzz reference

run:
	go run ./web -serve

dist:
	go run ./web

# The browser tests run verbosely, so that a skipped one says why.
test:
	go test $$(go list ./... | grep -v '^tare/web$$')
	go test -count=1 -v ./web

lint: tools
	$(LINT) run ./...
	GOOS=js GOARCH=wasm $(LINT) run --build-tags bench --tests=false ./wasm/... ./app/... ./internal/... ./calc/...
	.tools/node_modules/.bin/tsc -p static/jsconfig.json
	.tools/node_modules/.bin/tsc -p static/jsconfig.worker.json
	go mod tidy -diff

tools: $(LINT) $(NODE)

$(LINT):
	GOBIN="$(CURDIR)/$(@D)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT)

$(NODE):
	npm install --prefix .tools --no-save --no-audit --no-fund typescript@$(TYPESCRIPT) axe-core@$(AXE_CORE)
	touch $@

reference:
	@test -d "$$TARE_REFERENCE" || { echo "This needs real catalogs and reported counts, which are not in the repository."; \
		echo "Set TARE_REFERENCE to their folder's absolute path; docs/development.md gives its layout and sources."; exit 2; }

accuracy: reference
	go test -count=1 -v -run TestAccuracy ./internal/model

bench: reference .tools/bench/peer.js
	go test -run '^$$' -bench Browser -benchtime 1x -timeout 30m ./web

.tools/bench/peer.js:
	npm install --prefix $(@D) --no-save --no-audit --no-fund $(PEER) esbuild@$(ESBUILD)
	cd $(@D) && echo 'import { countTokens } from "gpt-tokenizer/encoding/o200k_base"; window.countTokens = countTokens' | \
		node_modules/.bin/esbuild --bundle --minify --charset=utf8 --outfile=peer.js

FUZZTIME = 10m
fuzz:
	for target in paste:FuzzLiteral catalog:FuzzRead report:FuzzOpen trim:FuzzWeigh; do \
		go test -run '^$$' -fuzz $${target#*:} -fuzztime $(FUZZTIME) -fuzzminimizetime 1s ./internal/$${target%:*} || exit 1; \
	done
