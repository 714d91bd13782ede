package lesson

import (
	"cmp"
	"slices"
	"strings"

	"example.com/polylab/ui/html"
)

// reportHead has a policy under which the file can neither run nor fetch anything.
const reportHead = `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><style>
body{max-width:58rem;margin:0 auto;padding:1rem;color:#1a1a1a;background:#fff;font:1rem/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h2{margin-top:2rem;padding-top:1rem;border-top:1px solid #ccc}p{white-space:pre-wrap}a{font-size:.85rem}.name{font-weight:600}
figure{margin:0;break-inside:avoid}svg{max-width:100%;height:auto}.lack{color:#8a4500;font-style:italic}
.answer{padding:.6rem .9rem;border-left:4px solid #0072b2;background:#f2f6f9}</style>`

// report returns the worksheet as a page that needs no other file, and runs nothing.
func (d *Desk) report(st *Stage) string {
	title, name := st.titled(d.open.Cover.Title), cmp.Or(strings.TrimSpace(d.draft(nameField, st)), st.say("no_name"))
	page := []string{`<!doctype html><html lang="` + st.Language + `">` + reportHead}
	add := func(tag, class, text string) { page = append(page, element(tag, class, text).String()) }
	add("title", "", name+" · "+title)
	page = append(page, "<main>")
	add("h1", "", title)
	add("p", "name", name)
	add("p", "", d.open.Cover.Question)
	for i, s := range d.open.Slides {
		w := d.work(i+1, st)
		add("h2", "", numbered(i+1, s.Title))
		add("p", "", s.Question)
		switch {
		case w.broken != nil:
			add("p", "lack", st.brokenSlide(i+1, s.Title, w.broken))
		case isDrawing(w.SVG):
			page = append(page, "<figure>"+w.SVG+element("figcaption", "", w.Sentence).String()+"</figure>")
		default:
			add("p", "lack", st.say("undrawn"))
		}
		if w.broken == nil {
			address := st.Home + "#" + w.link.String()
			page = append(page, html.El("p", st.say("rerun")+" ", html.El("a", html.A("href", address), address)).String())
		}
		if w.answer == "" {
			add("p", "lack", st.say("no_answer"))
		} else {
			add("p", "answer", w.answer)
		}
	}
	return strings.Join(page, "\n") + "\n</main></html>\n"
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
