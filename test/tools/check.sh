# The stages of ./build.sh test.

check_lint() {
  local linter=github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0 untidy
  untidy=$(gofmt -l $(go list -e -f '{{.Dir}}/*.go' ./... ./cmd/polylab | grep -v /node_modules/) wasm)
  [ -z "$untidy" ] || { echo "gofmt would change: $untidy" >&2; return 1; }
  go vet ./... ./cmd/polylab
  GOOS=windows GOARCH=arm64 go build ./core/... ./cmd/polylab # with the plain twins
  GOOS=linux GOARCH=386 go vet . ./core/... ./internal/... ./cmd/... # where int has 32 bits
  GOOS=linux GOARCH=arm go build . ./cmd/...
  tool $linter run --allow-serial-runners ./... ./cmd/polylab
  GOOS=js GOARCH=wasm tool $linter run --allow-serial-runners ./core/... ./internal/{kernel,linalg,twofold,fault,parallel,stats}/... ./ui/... ./wasm/...
  tool github.com/rhysd/actionlint/cmd/actionlint@v1.7.12 .github/workflows/*.yml
  need_packages test
  for project in test/types/*.json; do test/node_modules/.bin/tsc -p "$project"; done
  test/node_modules/.bin/eslint --config test/eslint.config.mjs --max-warnings 0 .
}

check_native() { go test -timeout 40m ./...; }

check_wasm() {
  need_node
  local runner
  runner="$(GOTOOLCHAIN=$toolchain go env GOROOT)/lib/wasm/wasm_exec_node.js"
  # The runner has room for only a small environment.
  GOTOOLCHAIN=$toolchain GOOS=js GOARCH=wasm go test -timeout 40m -exec "env -i '$(node -p process.execPath)' --stack-size=8192 '$runner'" ./core/... ./internal/{kernel,linalg,twofold,fault,parallel,stats}/... ./ui/...
}

# browse BROWSER FILE...: runs browser tests, one file at a time, on a site and a command line built once.
# A browser that has no headless mode runs under the command in the array $display.
# A file that hangs, or leaves something open, fails and ends, so that the run always does.
browse() {
  need_packages test
  if [ -z "${scratch:-}" ]; then
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    go run . -out "$scratch/site"
    go build -o "$scratch/polylab" ./cmd/polylab
  fi
  BROWSER=$1 SITE=$scratch/site POLYLAB=$scratch/polylab ${display+"${display[@]}"} \
    node --test --test-concurrency=1 --test-reporter=spec --test-force-exit --test-timeout=900000 "${@:2}"
}

check_chromium() {
  need_chromium
  browse chromium test/browser/*.test.mjs
}

check_firefox() {
  need_firefox
  browse firefox test/browser/flows.test.mjs
}

check_webkit() {
  need_webkit
  # Xvfb would reset when a test's browser closes, and turn away the next one, for which the driver waits for ever.
  local display=(xvfb-run --auto-servernum --server-args="-screen 0 1280x1024x24 -noreset")
  browse webkit test/browser/flows.test.mjs
}
