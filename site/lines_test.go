package site

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

func TestATrimmedProgramRunsWithoutItsLines(t *testing.T) {
	node, err := exec.LookPath("node")
	if testing.Short() || err != nil {
		t.Skip("it builds a program, and runs it with Node.js")
	}
	tools, err := findToolchain("..")
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "lineless")
	env := []string{"GOTOOLCHAIN=local", "GOOS=js", "GOARCH=wasm"}
	if _, err := runGo(filepath.Join(tools.goroot, "bin", "go"), ".", env, "build", "-o", path, "./testdata/lineless"); err != nil {
		t.Fatal(err)
	}
	module, err := os.ReadFile(path)
	if err == nil {
		module, err = trim(module)
	}
	if err == nil {
		err = os.WriteFile(path, module, 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
	run := exec.Command(node, filepath.Join(tools.goroot, "lib", "wasm", "wasm_exec_node.js"), path)
	run.Env = []string{} // the runner has room for little
	got, err := run.CombinedOutput()
	if want := "runtime error: index out of range [500500] with length 3 main.main.func1 ? 0\n"; err != nil || string(got) != want {
		t.Errorf("got %q and %v", got, err)
	}
}
