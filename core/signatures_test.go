//go:build !js

package core_test

import (
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"strings"
	"testing"
)

// compiled returns the packages of core, as a program that imports them sees them.
func compiled(t *testing.T) (packages []*types.Package) {
	list, err := exec.Command("go", "list", "-export", "-f", "{{.ImportPath}} {{.Export}}", "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(list)) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		open := func(string) (io.ReadCloser, error) { return os.Open(file) }
		pkg, err := importer.ForCompiler(token.NewFileSet(), "gc", open).Import(path)
		if err != nil {
			t.Fatal(err)
		}
		packages = append(packages, pkg)
	}
	return packages
}

func isInternal(pkg *types.Package) bool {
	return pkg != nil && strings.HasPrefix(pkg.Path(), "example.com/") && strings.Contains(pkg.Path(), "/internal/")
}

// internalTypes lists the internal types that a caller meets in a type, following those that pkg declares.
func internalTypes(pkg *types.Package, typ types.Type, seen map[types.Type]bool) (found []string) {
	if seen[typ] {
		return nil
	}
	seen[typ] = true
	var parts []types.Type
	switch typ := types.Unalias(typ).(type) {
	case *types.Named:
		if isInternal(typ.Obj().Pkg()) {
			return []string{typ.String()}
		}
		for argument := range typ.TypeArgs().Types() {
			parts = append(parts, argument)
		}
		if typ.Obj().Pkg() == pkg {
			parts = append(parts, typ.Underlying())
			for method := range typ.Methods() {
				parts = appendExported(parts, method)
			}
		}
	case *types.Struct:
		for field := range typ.Fields() {
			if field.Exported() || field.Embedded() {
				parts = append(parts, field.Type())
			}
		}
	case *types.Interface:
		for method := range typ.Methods() {
			parts = appendExported(parts, method)
		}
	case *types.Signature:
		parts = append(parts, typ.Params(), typ.Results())
	case *types.Tuple:
		for v := range typ.Variables() {
			parts = append(parts, v.Type())
		}
	case *types.Map:
		parts = append(parts, typ.Key(), typ.Elem())
	case interface{ Elem() types.Type }:
		parts = append(parts, typ.Elem())
	}
	for _, part := range parts {
		found = append(found, internalTypes(pkg, part, seen)...)
	}
	return found
}

func appendExported(parts []types.Type, object types.Object) []types.Type {
	if object.Exported() {
		return append(parts, object.Type())
	}
	return parts
}

// Another module cannot name a type from internal/, so it could not call a function that takes one.
func TestNoInternalTypeIsExported(t *testing.T) {
	for _, pkg := range compiled(t) {
		for _, name := range pkg.Scope().Names() {
			if !token.IsExported(name) || isInternal(pkg) {
				continue
			}
			found := internalTypes(pkg, pkg.Scope().Lookup(name).Type(), map[types.Type]bool{})
			if found != nil {
				t.Errorf("%s.%s shows %v", pkg.Path(), name, found)
			}
		}
	}
}
