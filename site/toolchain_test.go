package site

import (
	"go/version"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func TestAToolchainThatCannotBeFetchedGivesAdvice(t *testing.T) {
	if version.Lang(runtime.Version()) == version.Lang(Toolchain) {
		t.Skip("this Go needs no other")
	}
	t.Setenv("GOMODCACHE", t.TempDir())
	for _, c := range []struct{ sumdb, proxy, advice string }{
		{"off", "off", "GOSUMDB=sum.golang.org GOTOOLCHAIN=" + Toolchain},
		{"sum.golang.org", "off", "GOPROXY=off forbids"},
		{"sum.golang.org", "file:///nowhere", "Check the network"},
	} {
		t.Setenv("GOSUMDB", c.sumdb)
		t.Setenv("GOPROXY", c.proxy)
		_, err := findToolchain("..")
		if err == nil {
			t.Skip(Toolchain, "is on the PATH")
		}
		if !strings.Contains(err.Error(), c.advice) {
			t.Errorf("%+v: %v", c, err)
		}
	}
}

func TestAToolchainThatIsHereNeedsNoDownload(t *testing.T) {
	settings := goSettings{GOROOT: "own", GOMODCACHE: t.TempDir(), GOHOSTOS: "linux", GOHOSTARCH: "arm"}
	for release, want := range map[string]string{"go1.26.8": "", "go1.27.0": "own", "go1.27.9 X:nodwarf5": "own"} {
		settings.GOVERSION = release
		if got := settings.installed(); got != want {
			t.Errorf("%s: got %q, want %q", release, got, want)
		}
	}
	fetched := filepath.Join(settings.GOMODCACHE, "golang.org", "toolchain@v0.0.1-"+Toolchain+".linux-arm")
	if err := os.MkdirAll(filepath.Join(fetched, "bin"), 0o755); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"go", "go.exe"} {
		if err := os.WriteFile(filepath.Join(fetched, "bin", name), nil, 0o755); err != nil {
			t.Fatal(err)
		}
	}
	if got := settings.installed(); got != fetched {
		t.Errorf("got %q, want the fetched copy", got)
	}
}

func TestTheUsersBuildFlagsDoNotBreakWebAssembly(t *testing.T) {
	if testing.Short() {
		t.Skip("needs the toolchain")
	}
	tools, err := findToolchain("..")
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("GOFLAGS", "-buildmode=pie -race -cover -mod=readonly")
	t.Setenv("CGO_ENABLED", "1")
	if _, err := tools.run("build", "-n"); err != nil {
		t.Error(err)
	}
}
