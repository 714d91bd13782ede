package classroom

import (
	"cmp"
	"net/netip"
	"net/url"
	"path"
	"strconv"
	"strings"

	"rsc.io/qr"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/shelf"
	"example.com/polylab/ui/words"
)

// Share opens or closes the panel that shares the link. With a figure, it opens it for that one.
type Share struct{ Figure string }

func (e Share) apply(r *Room, _ Stage) {
	r.sharing, r.copied, r.offered = !r.sharing || e.Figure != "", "", ""
	if r.sharing {
		r.ask(act.CatchUp{})
	}
	if e.Figure != "" {
		r.ask(act.Apply{Query: "figure=" + e.Figure})
		r.ask(act.ScrollTo{ID: "share"})
	}
}

// Offer opens the panel with a lesson's link. With none, it closes the panel if that is what it shows.
type Offer struct{ Link string }

func (e Offer) apply(r *Room, _ Stage) {
	if e.Link != "" {
		r.ask(act.ScrollTo{ID: "share"})
	} else if r.offered == "" {
		return
	}
	r.sharing, r.copied, r.offered = e.Link != "", "", e.Link
}

// Copy has the browser put a text on the clipboard: [Copied].
type Copy struct{ Text string }

// Copied says that a text is on the clipboard.
type Copied struct{ Text string }

func (e Copied) apply(r *Room, _ Stage) {
	if r.copied = e.Text; !r.sharing {
		r.ask(act.Tell("copied"))
	}
}

// Publish gives the address where the site is published.
type Publish struct{ Address string }

// Fill implements [html.Blank].
func (Publish) Fill(in html.Input) any { return Publish{in.Text} }

func (e Publish) apply(r *Room, _ Stage) {
	address, _, _ := strings.Cut(strings.TrimSpace(e.Address), "#")
	if address != "" && !strings.Contains(address, "://") {
		address = "https://" + address
	}
	if !reachable(address) {
		r.ask(act.Say("bad_address").About("address"))
		return
	}
	r.ask(act.Notify{Topic: "address"})
	r.ask(shelf.Publish{Address: address})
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

// Site is where the page is.
type Site struct {
	// Home is this page's address without its fragment, and Published that of a copy which phones can reach, if given.
	Home, Published string
	// Page is the name of this language's page, or empty if it is the site's index.
	Page string
	// Served says that the server itself gave Published, which the teacher then cannot change.
	Served bool
}

// Shared returns the address to give out: this page's, or that of the published one in the same language.
func (s Site) Shared() string {
	if reachable(s.Home) || !reachable(s.Published) {
		return s.Home
	}
	u, err := url.Parse(s.Published)
	if err != nil {
		return s.Home
	}
	if path.Ext(u.Path) == ".html" {
		u.Path, _ = path.Split(u.Path)
	}
	if s.Page != "" {
		u = u.JoinPath(s.Page)
	}
	return u.String()
}

// ViewShare gives the class the link as a QR code, and the teacher a way to embed the figure.
func (r Room) ViewShare(v words.Voice, st Stage, site Site) *html.Node {
	if !r.sharing {
		return html.El("div", html.Flag("hidden", true))
	}
	name := st.chapter().Figure(st.Link.Values.Text("figure")).Name
	if name == "" {
		name = st.figure().Name
	}
	home := site.Shared()
	forClass, _ := lesson.Without(st.Link).With("view", "page")
	embedded, _ := forClass.Apply("view=embed&figure=" + name)
	address := home + "#" + cmp.Or(r.offered, forClass.String())
	frame := html.El("iframe", html.A("src", home+"#"+embedded.String()), html.A("title", "Polylab"), html.A("width", "100%"), html.A("height", 720))
	var code, form *html.Node
	if reachable(home) {
		code = viewQR(v, address)
	}
	if !reachable(site.Home) && !site.Served {
		field := []html.Attr{html.A("inputmode", "url"), html.A("value", site.Published)}
		form = html.El("div", html.El("p", html.Flag("hidden", site.Published != ""), v.Say("ask_address")),
			html.Form(v.Say("address"), field, v.Say("use_address"), Publish{}))
	}
	copier := func(phrase, text string) *html.Node {
		if r.copied == text {
			phrase = "copied"
		}
		return html.Button(v.Say(phrase), Copy{text})
	}
	hidden, toggle := st.Link.Values.Hides("all"), "hide=all"
	if hidden {
		toggle = "hide="
	}
	var ofFigure []*html.Node
	if r.offered == "" {
		ofFigure = append(ofFigure, copier("copy_embed", frame.String()),
			html.Button(v.Say("hide_controls"), act.Apply{Query: toggle}, html.A("aria-pressed", hidden)))
	}
	return html.El("div", html.El("div", code), html.El("div", html.El("div", form), html.El("p", html.Class("address"), address),
		html.El("div", html.Class("row"), copier("copy_link", address), ofFigure, html.Button(v.Say("close"), Share{}))))
}

// viewQR draws dark on white in either theme, with the four-module margin that readers need.
func viewQR(v words.Voice, address string) *html.Node {
	code, err := qr.Encode(address, qr.L)
	if err != nil {
		return html.El("p", v.Say("qr_too_long"))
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
	return html.El("svg", html.Class("qr"), html.A("viewBox", "0 0 "+side+" "+side), html.A("role", "img"), html.A("aria-label", v.Say("qr")),
		html.El("rect", html.A("width", side), html.A("height", side), html.A("fill", "#fff")),
		html.El("path", html.A("d", string(path)), html.A("shape-rendering", "crispEdges")))
}
