package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/version"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Toolchain is the Go that builds the WebAssembly: the first that can assemble
// 128-bit vectors. Any Go fetches it by itself.
const Toolchain = "go1.27.3"

type toolchain struct{ root, goroot string }

// goSettings is what the user's own go command says of itself.
type goSettings struct{ GOVERSION, GOROOT, GOMODCACHE, GOHOSTOS, GOHOSTARCH, GOSUMDB, GOPROXY string }

// findToolchain has Go fetch the toolchain, under the user's GOPROXY and GOSUMDB, or else looks for one that is here.
func findToolchain(root string) (toolchain, error) {
	goroot, refusal := runGo("go", root, []string{"GOTOOLCHAIN=" + Toolchain}, "env", "GOROOT")
	if refusal == nil {
		return toolchain{root, strings.TrimSpace(goroot)}, nil
	}
	text, err := runGo("go", root, nil, "env", "-json")
	if err != nil {
		return toolchain{}, err
	}
	var settings goSettings
	if err := json.Unmarshal([]byte(text), &settings); err != nil {
		return toolchain{}, err
	}
	goroot = settings.installed()
	if goroot == "" {
		return toolchain{}, fmt.Errorf("%w\n%s", refusal, settings.advice())
	}
	return toolchain{root, goroot}, nil
}

// installed returns the root of a Go that will do and needs no download, or "".
func (s goSettings) installed() string {
	// Go checked this copy when it fetched it, but will not start it without the checksum database.
	fetched := filepath.Join(s.GOMODCACHE, "golang.org", fmt.Sprintf("toolchain@v0.0.1-%s.%s-%s", Toolchain, s.GOHOSTOS, s.GOHOSTARCH))
	if _, err := exec.LookPath(filepath.Join(fetched, "bin", "go")); err == nil {
		return fetched
	}
	release, _, _ := strings.Cut(s.GOVERSION, " ")
	if version.Lang(release) == version.Lang(Toolchain) {
		return s.GOROOT
	}
	return ""
}

// advice says why the toolchain could not be fetched, and what to do.
func (s goSettings) advice() string {
	cause := "Check the network and GOPROXY, then run this again."
	switch {
	case s.GOSUMDB == "off":
		cause = "Go fetches a toolchain only if it can verify it, which GOSUMDB=off forbids. To allow that once:\n\n" +
			"\tGOSUMDB=sum.golang.org GOTOOLCHAIN=" + Toolchain + " go version\n\nThen run this again, with your settings as they are."
	case s.GOPROXY == "off":
		cause = "GOPROXY=off forbids the download. Run this once with a proxy; after that it needs no network."
	}
	return fmt.Sprintf("The page is built with %s, which could not be fetched. %s\n"+
		"Or install %[1]s from https://go.dev/dl/ and run this with it. The command line does not need it: go run ./cmd/polylab", Toolchain, cause)
}

func runGo(program, dir string, env []string, args ...string) (string, error) {
	var complaints bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOROOT="}, env)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w\n%s", args[0], err, &complaints)
	}
	return string(out), nil
}
