package site

import (
	"bytes"
	"encoding/json"
	"fmt"
	"html/template"
	"maps"
	"regexp"
	"slices"
	"strings"

	"example.com/polylab/core/experiments"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui"
	"example.com/polylab/ui/chapters"
	"example.com/polylab/ui/chart"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// policy allows this origin and WebAssembly. A blob is the page's own memory:
// a download whose hash is being checked, or a figure on its way to PNG.
const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:; img-src 'self' blob:; " +
	"object-src 'none'; base-uri 'none'; form-action 'none'"

// page is what public/index.html is filled in from.
type page struct {
	Code, Names, Policy, Icon, Style, Script, Loading string
	Boot                                              struct {
		Release, Helpers, Style, Worker, Fetcher, Openings string
		App, Lab, Catalog, Later                           ui.AssetFile
		Widths                                             []int
	}
	Chapters  []*chapterText
	Footer    template.HTML
	Languages []language
}

type language struct{ Code, Name, Page string }

type chapterText struct {
	Name, Label, Question string
	Appendix              bool
	Prose, Fine, Ending   template.HTML
	Figures               []figureText
	Next                  *chapterText
}

type figureText struct {
	ID, Title            string
	Folded, Opening      bool
	Prose, Fine, Initial template.HTML
}

// addPages adds the scripts, the style, a page for each language, and the service worker that keeps them.
func (b *builder) addPages(runtime []byte) {
	script := func(name string, parts ...string) string {
		return b.addCore(name, slices.Concat(runtime, b.code(parts...)))
	}
	p := page{Policy: policy, Icon: b.addCore("icon.svg", b.read("icon.svg")), Style: b.addCore("style.css", b.style())}
	p.Script = b.addCore("page.js", b.code("js/cache.js", "js/assets.js", "js/opening.js", "js/pen.js", "js/page.js"))
	p.Boot.Style = b.addCore("later.css", b.code("css/later/*.css"))
	p.Boot.Helpers = script("helpers.js", "js/yield.js", "js/spawn.js", "js/offline.js", "js/store.js", "js/frame.js", "js/device.js",
		"js/camera.js", "js/album.js", "js/lesson.js", "js/menus.js", "js/helpers.js")
	p.Boot.Worker = script("worker.js", "js/yield.js", "js/sweep.js", "js/worker.js")
	p.Boot.Fetcher = b.addCore("fetcher.js", b.code("js/cache.js", "js/download.js", "js/program.js", "js/sweep.js", "js/fetcher.js"))
	p.Boot.App, p.Boot.Lab = b.assets["code/app"], b.assets["code/lab"]
	wall := strings.NewReplacer("{{script}}", b.addCore("wall.js", b.read("js/wall.js")), "{{painter}}", script("painter.js", "js/painter.js"),
		"{{style}}", p.Style, "{{later}}", p.Boot.Style).Replace(string(b.read("wall.html")))
	b.assets["page/wall"] = b.add("wall.html", []byte(wall))

	languages := b.languages()
	for _, l := range languages {
		p.Languages = append(p.Languages, language{l.Code, l.Book.In().Say("language"), pageName(l.Code)})
	}
	var filled []page
	usual := b.usualNeeds()
	for _, l := range languages {
		filled = append(filled, b.fill(p, l, usual))
	}
	identity := b.read("index.html", "js/retire.js", "js/service.js", lang.FormulasFile, "lang/*/*.toml")
	p.Boot.Release = fingerprint(fmt.Append(identity, slices.Sorted(maps.Keys(b.site))))
	var pages, rest []ui.AssetFile
	for i, l := range languages {
		filled[i].Boot.Release = p.Boot.Release
		pages = append(pages, b.put(pageName(l.Code), b.render(filled[i], l)))
	}
	for _, name := range slices.Sorted(maps.Keys(b.assets)) {
		rest = append(rest, b.assets[name])
	}
	release := b.json(map[string]any{"Name": p.Boot.Release, "Pages": pages, "Core": b.core, "Rest": rest})
	b.put("service.js", fmt.Appendf(nil, "const release = %s;\n%s", release, b.read("js/cache.js", "js/retire.js", "js/service.js")))
}

// commentLines matches a comment of JavaScript or CSS that has its lines to itself.
var commentLines = regexp.MustCompile(`(?m)^ *(//.*|/\*[^*]*\*+([^/*][^*]*\*+)*/)\n`)

// code joins scripts or stylesheets, without those comments.
func (b *builder) code(patterns ...string) []byte {
	return commentLines.ReplaceAll(b.read(patterns...), nil)
}

func pageName(code string) string {
	if code == lang.English {
		return "index.html"
	}
	return code + ".html"
}

// style returns the colours, a rule that shows each chapter when the link names it, and the stylesheets that cannot wait for the program.
func (b *builder) style() []byte {
	css := chart.CSS()
	for _, c := range chapters.All() {
		css += fmt.Sprintf(":root[data-chapter=%s] section[data-chapter=%[1]s]{display:block}\n", c.Name)
	}
	return append([]byte(css), b.code("css/*.css")...)
}

// languages returns English first. What another language lacks it takes from English.
func (b *builder) languages() []*lang.Language {
	codes, err := lang.Codes(b.public)
	b.check(err)
	var all []*lang.Language
	for _, code := range append([]string{lang.English}, slices.DeleteFunc(codes, func(c string) bool { return c == lang.English })...) {
		l, err := lang.Load(b.public, code)
		if b.check(err); err != nil {
			return nil
		}
		if all = append(all, l); code != lang.English {
			l.Prose, l.Book.Phrases = over(all[0].Prose, l.Prose), over(all[0].Book.Phrases, l.Book.Phrases)
		}
	}
	return all
}

func over(base, top map[string]string) map[string]string {
	both := maps.Clone(base)
	maps.Copy(both, top)
	return both
}

func (b *builder) json(value any) []byte {
	text, err := json.Marshal(value)
	b.check(err)
	return text
}

// fill gives a page its words, and adds the files of its language. The pad is drawn into it, so as to be there at once.
func (b *builder) fill(p page, l *lang.Language, usual map[string][]string) page {
	var held later
	var mathML map[string]string
	b.check(json.Unmarshal(b.read(lang.FormulasFile), &mathML))
	prose := func(key string) template.HTML {
		text, err := lang.HTML(l.Prose[key], mathML)
		b.check(err)
		return template.HTML(text)
	}
	catalog := ui.Catalog{Specs: experiments.All().Specs(), Book: l.Book, Assets: b.assets, Usual: usual,
		Page: strings.TrimPrefix(pageName(l.Code), "index.html"), Address: b.address}
	state, initial := ui.New(&catalog), map[string]template.HTML{}
	for _, region := range state.Regions(html.Memo{}, func() {}) {
		for _, child := range region.Draw().Children {
			initial[region.ID] += template.HTML(child.String())
		}
	}
	voice := l.Book.In()
	p.Code, p.Footer = l.Code, prose("page.prose")
	p.Loading = voice.Say("starting", "size", words.Megabytes(p.Boot.App.Size))
	for i, c := range chapters.All() {
		v := l.Book.In(c.Name)
		text := &chapterText{Name: c.Name, Label: v.Say("name"), Question: v.Say("question"), Appendix: c.Appendix,
			Prose: held.diagrams(prose(c.Name + ".prose")), Fine: held.all(prose(c.Name + ".fine")), Ending: prose(c.Name + ".ending.prose")}
		opening := c.Opening(catalog.Specs[i].Defaults().Values)
		for _, f := range c.Figures {
			id, key := c.Name+"-"+f.Name, c.Name+"."+f.Name
			above := held.diagrams
			if f.Folded {
				above = held.all
			}
			text.Figures = append(text.Figures, figureText{id, l.Book.In(c.Name, f.Name).Say("title"), f.Folded, f.Name == opening.Name,
				above(prose(key + ".prose")), held.all(prose(key + ".fine")), initial[id]})
		}
		if p.Chapters, p.Names = append(p.Chapters, text), strings.TrimSpace(p.Names+" "+c.Name); i > 0 {
			p.Chapters[i-1].Next = text
		}
	}
	p.Boot.Catalog, p.Boot.Later = b.add(l.Code+".pack", gzipped(b.json(catalog))), b.add(l.Code+"-later.pack", gzipped(b.json(held)))
	p.Boot.Openings, p.Boot.Widths = b.addOpenings(l), openingWidths
	b.core = append(b.core, p.Boot.Catalog, p.Boot.Later)
	return p
}

func (b *builder) render(p page, l *lang.Language) []byte {
	var out bytes.Buffer
	t, err := template.New("index.html").Funcs(template.FuncMap{"say": l.Book.In().Say}).ParseFS(b.public, "index.html")
	if b.check(err); err == nil {
		b.check(t.Execute(&out, p))
	}
	return out.Bytes()
}
