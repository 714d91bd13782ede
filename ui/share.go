package ui

import (
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"rsc.io/qr"

	"example.com/polylab/ui/html"
)

// Copied says that a text is on the clipboard.
type Copied struct{ Text string }

func (e Copied) apply(s *State) { s.class.copied = e.Text }

func (s *State) publish(address string) {
	address, _, _ = strings.Cut(address, "#")
	if address != "" && !strings.Contains(address, "://") {
		address = "https://" + address
	}
	if s.dismiss("address"); !reachable(address) {
		s.notify("address", s.say("bad_address"))
		return
	}
	s.class.address = address
	s.do(Store{addressKey, []byte(address)})
}

// reachable reports whether an address is a web one that means the same on another device.
func reachable(address string) bool {
	u, err := url.Parse(address)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" {
		return false
	}
	host := strings.ToLower(u.Hostname())
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsLoopback() && !ip.IsUnspecified()
	}
	return host != "" && host != "localhost" && !strings.HasSuffix(host, ".localhost")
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
	form := html.El("form", html.A("data-do", "publish"), html.El("p", html.Flag("hidden", s.class.address != ""), s.say("ask_address")), html.El("div", html.Class("row"),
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
