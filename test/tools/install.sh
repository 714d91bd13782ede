# Installs what build.sh needs, where it can, and otherwise says what to install.

toolchain=$(sed -n 's/^const Toolchain = "\(.*\)"/\1/p' site/toolchain.go)

# need "COMMAND..." "DEBIAN-PACKAGE..." WHAT: makes sure that one of the commands is there.
need() {
  local command as_root=
  for command in $1; do
    if command -v "$command" >/dev/null; then return; fi
  done
  [ "$(id -u)" = 0 ] || as_root="sudo -n"
  if ! { command -v apt-get >/dev/null && $as_root apt-get update -qq &&
    $as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq $2 >/dev/null; }; then
    echo "build.sh: install $3 (on Debian: apt-get install $2), then run this again." >&2
    exit 1
  fi
}

need_chromium() { need "${CHROMIUM:-chromium chromium-browser google-chrome}" chromium "Chromium, or name it in CHROMIUM"; }
need_firefox() { need "${FIREFOX:-firefox-esr firefox}" firefox-esr "Firefox, or name it in FIREFOX"; }
need_webkit() {
  need "${WEBKIT:-WebKitWebDriver}" webkit2gtk-driver "WebKitGTK's WebKitWebDriver, or name it in WEBKIT"
  need xvfb-run "xvfb xauth" Xvfb
  need xauth xauth xauth
}
need_node() { need npm "nodejs npm" "Node.js 20.19 or later, with npm"; }

# need_packages FOLDER: installs the npm packages that its lock file names.
need_packages() {
  need_node
  if [ ! "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; then
    npm ci --prefix "$1" --no-audit --no-fund --loglevel=error
  fi
}

# tool PACKAGE@VERSION ARGUMENT...: runs a Go tool, built with the toolchain that can read our assembly's build tags.
tool() {
  local folder="$PWD/.tools/${1##*@}" name=${1%@*}
  name=${name##*/}
  [ -x "$folder/$name" ] || GOOS= GOARCH= GOBIN=$folder GOTOOLCHAIN=$toolchain go install "$1"
  GOTOOLCHAIN=$toolchain "$folder/$name" "${@:2}"
}
