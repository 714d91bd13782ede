// Package lang reads the page's words: a folder of TOML files for each language.
package lang

import (
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/BurntSushi/toml"

	"example.com/polylab/ui/words"
)

// English is the language that the others translate.
const English = "en"

// Language is all the words of one language.
type Language struct {
	Code string
	Book words.Book
	// Prose holds the Markdown that is built into the HTML, under keys that end in "prose" or "fine".
	Prose map[string]string
}

// Codes lists the languages in the folder lang of fsys.
func Codes(fsys fs.FS) ([]string, error) {
	folders, err := fs.ReadDir(fsys, "lang")
	var codes []string
	for _, folder := range folders {
		if folder.IsDir() {
			codes = append(codes, folder.Name())
		}
	}
	return codes, err
}

// Load reads lang/CODE/*.toml. A key is the file's name and the path in it,
// joined by dots; those of faults*.toml are error formats.
func Load(fsys fs.FS, code string) (*Language, error) {
	l := &Language{code, words.Book{Phrases: map[string]string{}, Faults: map[string]string{}}, map[string]string{}}
	names, err := fs.Glob(fsys, "lang/"+code+"/*.toml")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		var tree map[string]any
		if stem := strings.TrimSuffix(path.Base(name), ".toml"); strings.HasPrefix(stem, "faults") {
			_, err = toml.DecodeFS(fsys, name, &l.Book.Faults)
		} else if _, err = toml.DecodeFS(fsys, name, &tree); err == nil {
			err = l.add(stem, tree)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return l, nil
}

func (l *Language) add(prefix string, tree map[string]any) error {
	for name, value := range tree {
		key := prefix + "." + name
		switch v := value.(type) {
		case map[string]any:
			if err := l.add(key, v); err != nil {
				return err
			}
		case string:
			if name == "prose" || name == "fine" {
				l.Prose[key] = v
			} else {
				l.Book.Phrases[key] = v
			}
		default:
			return fmt.Errorf("%s is not text", key)
		}
	}
	return nil
}
