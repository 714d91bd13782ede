package lesson

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/ui/html"
)

const (
	reportPolicy = "default-src 'none'; style-src 'unsafe-inline'"
	reportStyle  = `body{max-width:58rem;margin:0 auto;padding:1rem;color:#1a1a1a;background:#fff;font:1rem/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
section{margin-top:2rem;border-top:1px solid #ccc;break-inside:avoid}p{white-space:pre-wrap}figure{margin:0}svg{max-width:100%;height:auto}
.answer{padding:.6rem .9rem;border-left:4px solid #0072b2;background:#f2f6f9}.lack{color:#8a4500;font-style:italic}a{font-size:.85rem}`
)

// report returns the worksheet as a page that needs no other file, and runs nothing.
func (d Desk) report(st Stage) string {
	v, title := st.Voice, d.open.title(st.Voice)
	name := cmp.Or(strings.TrimSpace(d.draft(nameField, st)), v.Say("lesson.no_name"))
	var page strings.Builder
	add := func(nodes ...*html.Node) {
		for _, n := range nodes {
			page.WriteString(n.String() + "\n")
		}
	}
	lack := func(text string) { add(html.El("p", html.Class("lack"), text)) }
	page.WriteString(`<!doctype html><html lang="` + st.Language + `"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="` + reportPolicy + `"><style>` + reportStyle + "</style>\n")
	add(html.El("title", name+" · "+title))
	page.WriteString("<main>")
	add(html.El("h1", title), html.El("p", html.El("strong", name)), html.El("p", d.open.Cover.Question))
	for i, s := range d.open.Slides {
		w := d.work(i+1, st)
		page.WriteString("<section>")
		add(html.El("h2", numbered(i+1, s.Title)), html.El("p", s.Question))
		if w.answer == "" {
			lack(v.Say("lesson.no_answer"))
		} else {
			add(html.El("p", html.Class("answer"), w.answer))
		}
		switch {
		case w.broken != nil:
			lack(brokenSlide(v, i+1, s, w.broken))
		case isDrawing(w.SVG):
			page.WriteString("<figure>" + w.SVG + html.El("figcaption", w.Sentence).String() + "</figure>")
		case w.opened:
			lack(v.Say("lesson.unfinished"))
		default:
			lack(v.Say("lesson.unvisited"))
		}
		if w.broken == nil {
			address := st.Home + "#" + w.link.String()
			add(html.El("p", v.Say("lesson.rerun")+" ", html.El("a", html.A("href", address), address)))
		}
		page.WriteString("</section>\n")
	}
	return page.String() + "</main></html>\n"
}

// shapes are the elements that charts are made of.
var shapes = strings.Fields("svg g title desc text tspan path rect circle ellipse line polyline polygon")

// isDrawing reports whether markup is SVG as the page writes it, which can
// neither run nor fetch. A stored figure may have come from anyone's saved work.
func isDrawing(markup string) bool {
	tags := strings.Split(markup, "<")
	for _, piece := range tags[1:] {
		tag, _, closed := strings.Cut(piece, ">")
		name, attrs, _ := strings.Cut(strings.TrimPrefix(tag, "/"), " ")
		if !closed || !slices.Contains(shapes, name) || !areInert(attrs) {
			return false
		}
	}
	return strings.HasPrefix(markup, "<svg ")
}

func areInert(attrs string) bool {
	for attrs != "" {
		name, rest, _ := strings.Cut(attrs, `="`)
		value, rest, closed := strings.Cut(rest, `"`)
		name, attrs = strings.ToLower(name), strings.TrimPrefix(rest, " ")
		spelt := strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789-") == ""
		acts := strings.HasPrefix(name, "on") || name == "href" || name == "style"
		fetches := strings.Contains(strings.ToLower(value), "url(") || strings.ContainsAny(value, `\&`)
		if !closed || !spelt || acts || fetches && !strings.HasPrefix(name, "aria-") {
			return false
		}
	}
	return true
}
