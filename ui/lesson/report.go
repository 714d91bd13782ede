package lesson

import (
	"cmp"
	"encoding/base64"
	"strings"

	"example.com/polylab/ui/html"
)

// reportHead has a policy under which the file can neither run nor fetch anything.
const reportHead = `<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'"><style>
body{max-width:58rem;margin:0 auto;padding:1rem;color:#1a1a1a;background:#fff;font:1rem/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
h2{margin-top:2rem;padding-top:1rem;border-top:1px solid #ccc}p{white-space:pre-wrap}a{font-size:.85rem}.name{font-weight:600}
figure{margin:0;break-inside:avoid}img{max-width:100%;height:auto}.lack{color:#8a4500;font-style:italic}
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
		case w.SVG != "":
			page = append(page, "<figure>"+picture(w.SVG, s.Title)+element("figcaption", "", w.Sentence).String()+"</figure>")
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

// picture shows SVG as an image, in which a browser runs and fetches nothing: a stored figure may be from anyone's saved work.
func picture(svg, name string) string {
	source := "data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString([]byte(svg))
	return html.El("img", html.A("src", source), html.A("alt", name)).String()
}
