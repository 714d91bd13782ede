package site

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/polylab/internal/fault"
	"example.com/polylab/site/lang"
)

// literals finds the first argument, where it is a literal, of the calls to some functions under some folders.
func literals(t *testing.T, function *regexp.Regexp, folders ...string) map[string]string {
	found := map[string]string{}
	for _, folder := range folders {
		err := filepath.WalkDir("../"+folder, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || filepath.Ext(path) != ".go" || strings.HasSuffix(path, "_test.go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
			for node := range ast.Preorder(file) {
				if call, ok := node.(*ast.CallExpr); ok && len(call.Args) > 0 && function.MatchString(types.ExprString(call.Fun)) {
					if literal, ok := call.Args[0].(*ast.BasicLit); ok {
						text, _ := strconv.Unquote(literal.Value)
						found[text] = path
					}
				}
			}
			return err
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	return found
}

func load(t *testing.T, code string) *lang.Language {
	l, err := lang.Load(os.DirFS("../public"), code)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func TestEveryPhraseSaidExists(t *testing.T) {
	keys := slices.Collect(maps.Keys(load(t, lang.English).Book.Phrases))
	for said, path := range literals(t, regexp.MustCompile(`\.([sS]ay|Tell)$`), "ui", "site") {
		if !slices.ContainsFunc(keys, func(key string) bool { return strings.HasSuffix(key, "."+said) }) {
			t.Errorf("%s says %q, which no file defines", path, said)
		}
	}
}

func TestTranslationsAreComplete(t *testing.T) {
	english := load(t, lang.English)
	messages := map[string]string{}
	for format := range literals(t, regexp.MustCompile(`^fault\.Errorf$`), "core", "ui", "wasm") {
		messages[format] = fault.Numbered(format)
	}
	codes, _ := lang.Codes(os.DirFS("../public"))
	for _, code := range slices.DeleteFunc(codes, func(code string) bool { return code == lang.English }) {
		l := load(t, code)
		compare(t, code, english.Book.Phrases, l.Book.Phrases)
		compare(t, code, english.Prose, l.Prose)
		compare(t, code+" faults", messages, l.Book.Faults)
	}
}

func compare(t *testing.T, name string, english, translated map[string]string) {
	places := func(text string) []string {
		text = regexp.MustCompile(`\$\$[^$]+\$\$|\$[^$]+\$`).ReplaceAllString(text, "")
		return slices.Compact(slices.Sorted(slices.Values(regexp.MustCompile(`\{\w+\}`).FindAllString(text, -1))))
	}
	for _, key := range slices.Sorted(maps.Keys(english)) {
		if text, ok := translated[key]; !ok {
			t.Errorf("%s lacks %q", name, key)
		} else if !slices.Equal(places(text), places(english[key])) {
			t.Errorf("%s has places %v in %q, want %v", name, places(text), key, places(english[key]))
		}
	}
	for key := range translated {
		if _, ok := english[key]; !ok {
			t.Errorf("%s has %q, which English does not", name, key)
		}
	}
}
