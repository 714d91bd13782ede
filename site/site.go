// Package site builds the static site from a checkout, and serves or writes it.
//
// Every file but the pages, the service worker and the licences has a hash of
// its contents in its name, and all addresses are relative, so the site works
// under any path and no cache can mix two releases.
package site

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/zoo"
	"example.com/polylab/internal/parallel"
	"example.com/polylab/site/pack"
	"example.com/polylab/ui"
)

// Site is the files of the site, by path.
type Site map[string]File

// File is one file. Gzipped is nil if it is compressed already.
type File struct{ Contents, Gzipped []byte }

// builder gathers a site. After its first error it only goes through the motions.
type builder struct {
	public fs.FS
	// openings has the result of each chapter's opening figure.
	openings map[string]table.Result
	address  string
	site     Site
	// assets are what the program can ask for, by name.
	assets map[string]ui.AssetFile
	// core is what the pad needs to work offline.
	core []ui.AssetFile
	err  error
}

// Build builds the site from the checkout at root.
func Build(root string) (Site, error) { return BuildFor(root, "") }

// BuildFor is like [Build] for a site that others reach at an address, which it gives out even when opened on loopback.
func BuildFor(root, address string) (Site, error) {
	tools, err := findToolchain(root)
	if err != nil {
		return nil, err
	}
	programs, err := tools.compile()
	if err != nil {
		return nil, err
	}
	notices, err := tools.licences()
	if err != nil {
		return nil, err
	}
	openings, err := runOpenings(root, programs.code["lab"])
	if err != nil {
		return nil, err
	}
	b := &builder{public: os.DirFS(filepath.Join(root, "public")), openings: openings, address: address}
	return b.assemble(programs, notices)
}

// assemble makes the site from the folder public and the compiled programs.
func (b *builder) assemble(p programs, licences []byte) (Site, error) {
	b.site, b.assets = Site{}, map[string]ui.AssetFile{}
	b.put("licenses.txt", licences)
	b.addData()
	b.addPrograms(p.code)
	b.addPages(p.runtime)
	return b.site, b.err
}

func (b *builder) check(err error) {
	if b.err == nil {
		b.err = err
	}
}

// read joins the files of public that match some patterns.
func (b *builder) read(patterns ...string) (joined []byte) {
	for _, pattern := range patterns {
		for _, name := range b.glob(pattern) {
			contents, err := fs.ReadFile(b.public, name)
			b.check(err)
			joined = append(joined, contents...)
		}
	}
	return joined
}

func (b *builder) glob(pattern string) []string {
	names, err := fs.Glob(b.public, pattern)
	if b.check(err); len(names) == 0 {
		b.check(fmt.Errorf("public/%s is missing", pattern))
	}
	return names
}

// put adds a file under exactly that name.
func (b *builder) put(name string, contents []byte) ui.AssetFile {
	file, size := File{Contents: contents}, len(contents)
	if path.Ext(name) != ".pack" {
		file.Gzipped = gzipped(contents)
		size = len(file.Gzipped)
	}
	b.site[name] = file
	sum := sha256.Sum256(contents)
	return ui.AssetFile{URL: name, Size: int64(size), Length: int64(len(contents)), Integrity: "sha256-" + base64.StdEncoding.EncodeToString(sum[:])}
}

// add adds a file with its fingerprint in its name.
func (b *builder) add(name string, contents []byte) ui.AssetFile {
	return b.put(stem(name)+"."+fingerprint(contents)+path.Ext(name), contents)
}

// addCore is like add for a file that the pad needs, and returns its address.
func (b *builder) addCore(name string, contents []byte) string {
	b.core = append(b.core, b.add(name, contents))
	return b.core[len(b.core)-1].URL
}

// addPrograms adds the page's program, and what each of the others has besides.
func (b *builder) addPrograms(code map[string][]byte) {
	names := slices.Sorted(maps.Keys(code))
	packs := make([][]byte, len(names))
	parallel.For(len(names), func(_, i int) {
		if names[i] == "app" {
			packs[i] = pack.Program(code["app"], nil)
		} else {
			packs[i] = pack.Program(code[names[i]], code["app"])
		}
	})
	for i, name := range names {
		b.assets["code/"+name] = b.add("code/"+name+".pack", packs[i])
	}
	b.core = append(b.core, b.assets["code/app"])
}

// addData adds the images, the models and the lessons, gzipped under a suffix that no host unpacks.
func (b *builder) addData() {
	for _, name := range b.glob("data/*.pack") {
		b.assets[stem(name)] = b.add(name, b.read(name))
	}
	for _, name := range b.glob("models/*.safetensors") {
		b.assets[stem(name)] = b.add(stem(name)+".pack", gzipped(b.read(name)))
	}
	for _, name := range b.glob("lessons/*/*.md") {
		b.assets[stem(name)] = b.add(stem(name)+".pack", gzipped(b.read(name)))
		b.core = append(b.core, b.assets[stem(name)])
	}
	for _, id := range zoo.Of(zoo.Reader.Data) {
		b.core = append(b.core, b.assets[id.Asset()])
	}
}

func stem(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

func fingerprint(contents []byte) string { return fmt.Sprintf("%.5x", sha256.Sum256(contents)) }

func gzipped(contents []byte) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = w.Write(contents) // a buffer cannot fail
	_ = w.Close()
	return out.Bytes()
}
