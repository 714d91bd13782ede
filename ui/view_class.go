package ui

import (
	"slices"
	"strconv"

	"rsc.io/qr"

	"example.com/polylab/ui/html"
)

func (s *State) viewToolbar() *html.Node {
	share := button(s.say("share"), "share", "", html.A("aria-expanded", s.class.sharing))
	f := s.figures()[0]
	switch s.Link.Values.Text("view") {
	case "embed":
		whole, _ := s.Link.With("view", "page")
		return html.El("div", html.El("a", html.A("href", "#"+whole.String()), html.A("target", "_blank"), s.say("open_whole")))
	case "page":
		return html.El("div", button(s.say("present"), "present", s.Link.Values.Text("figure")), share)
	}
	_, pinned := s.class.pins[s.id(f.Name)]
	shown := s.shownFigures()
	return html.El("div",
		button("←", "previous", "", html.A("aria-label", s.say("previous"))), button("→", "next", "", html.A("aria-label", s.say("next"))),
		html.El("span", html.Class("place"), s.say("place", "chapter", s.voice("").Say("name"), "number", slices.IndexFunc(shown, named(f.Name))+1, "count", len(shown))),
		button(s.say("guess"), "cover", "", html.A("aria-pressed", s.Link.Values.On("guess"))),
		button(s.say("pin"), "pin", f.Name, html.A("aria-pressed", pinned)), share, button(s.say("leave"), "leave", ""))
}

// viewShare gives the class the link as a QR code, and the teacher a way to embed the figure.
func (s *State) viewShare() *html.Node {
	if !s.class.sharing {
		return html.El("div", html.Flag("hidden", true))
	}
	home, local := s.Home, !reachable(s.Home)
	if local && s.class.address != "" {
		home = s.class.address
	}
	forClass, _ := s.Link.With("view", "page")
	embedded, _ := s.Link.Apply("view=embed&figure=" + s.embeddedFigure())
	address := home + "#" + forClass.String()
	frame := html.El("iframe", html.A("src", home+"#"+embedded.String()), html.A("title", "Polylab"), html.A("width", "100%"), html.A("height", 720)).String()
	var code *html.Node
	if reachable(home) {
		code = s.viewQR(address)
	}
	form := html.El("form", html.A("data-do", "publish"), html.El("p", s.say("ask_address")), html.El("div", html.Class("row"),
		html.El("label", html.Class("control"), html.El("span", s.say("address")),
			html.El("input", html.Class("text"), html.A("name", "text"), html.A("inputmode", "url"), html.A("value", s.class.address))),
		html.El("button", s.say("use_address"))))
	copyButton := func(phrase, text string) *html.Node {
		if s.class.copied == text {
			phrase = "copied"
		}
		return button(s.say(phrase), "copy", text)
	}
	hideAll := map[bool]string{true: "hide=", false: "hide=all"}[s.hidden("all")]
	return html.El("div", html.El("div", code), html.El("div", html.El("div", html.If(local, form)), html.El("p", html.Class("address"), address),
		html.El("div", html.Class("row"), copyButton("copy_link", address), copyButton("copy_embed", frame),
			button(s.say("hide_controls"), "apply", hideAll, html.A("aria-pressed", s.hidden("all"))), button(s.say("close"), "share", ""))))
}

func (s *State) embeddedFigure() string {
	if name := s.Link.Values.Text("figure"); s.figure(name).Name != "" {
		return name
	}
	return s.figures()[0].Name
}

// viewQR draws dark on white in either theme, with the four-module margin that readers need.
func (s *State) viewQR(address string) *html.Node {
	code, err := qr.Encode(address, qr.L)
	if err != nil {
		return html.El("p", s.say("qr_too_long"))
	}
	var path []byte
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				path = append(path, "M"+strconv.Itoa(x+4)+","+strconv.Itoa(y+4)+"h1v1h-1z"...)
			}
		}
	}
	side := strconv.Itoa(code.Size + 8)
	return html.El("svg", html.Class("qr"), html.A("viewBox", "0 0 "+side+" "+side), html.A("role", "img"), html.A("aria-label", s.say("qr")),
		html.El("rect", html.A("width", side), html.A("height", side), html.A("fill", "#fff")),
		html.El("path", html.A("d", string(path)), html.A("shape-rendering", "crispEdges")))
}
