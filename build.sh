#!/usr/bin/env bash
# ./build.sh                   write the site, and a zip of it, into dist/
# ./build.sh test [STAGE...]   run the checks: lint, native, wasm, chromium, firefox, webkit (all by default)
# ./build.sh bench [WORK...]   compare our speed with the peers', as CSV
# ./build.sh measure [NAME...] measure the page's bytes, memory and waits, some beside the first release
# ./build.sh generate          rewrite the generated files
set -euo pipefail
cd "$(dirname "$0")"
. test/tools/install.sh

case "${1:-dist}" in
dist)
  rm -rf dist
  go run . -out dist/site -zip dist/polylab.zip
  ;;
test)
  shift
  . test/tools/check.sh
  for stage in ${@:-lint native wasm chromium firefox webkit}; do
    echo "== $stage"
    "check_$stage"
  done
  ;;
bench)
  shift
  { need_chromium; need_packages test/bench; } >&2
  node test/bench/run.mjs "$@"
  ;;
measure)
  shift
  { need_chromium; need_packages test; } >&2
  go run . -out dist/site
  if [ ! -d dist/released ]; then
    mkdir -p .tools/released
    git archive d1d541c | tar -x -C .tools/released
    (cd .tools/released && go run . -out ../../dist/released)
  fi
  node test/browser/measure.mjs "$@"
  ;;
generate)
  need_packages test
  go generate ./...
  go run ./site/generate
  ;;
*)
  sed -n 's/^# //p' "$0" >&2
  exit 2
  ;;
esac
