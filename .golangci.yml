version: "2"
linters:
  default: standard
  enable: [bodyclose, errorlint, gocritic, makezero, nilerr, nolintlint, predeclared, revive, unconvert, unparam, usestdlibvars, wastedassign]
  exclusions:
    presets: [std-error-handling]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [tare]
