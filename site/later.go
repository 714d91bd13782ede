package site

import (
	"fmt"
	"html/template"
	"regexp"
)

// later holds the markup that a page gets with its program: the fine print, the folded prose and the insides of the diagrams.
// They are more than half of it, and a host may not compress HTML.
type later []string

// hold keeps some markup back, and returns the element that will have it.
func (l *later) hold(open, markup, end string) string {
	*l = append(*l, markup)
	return fmt.Sprintf(`%s data-later="%d">%s`, open, len(*l)-1, end)
}

func (l *later) all(markup template.HTML) template.HTML {
	if markup == "" {
		return ""
	}
	return template.HTML(l.hold("<div", string(markup), "</div>"))
}

var diagramMarkup = regexp.MustCompile(`(?s)(<svg class="diagram"[^>]*)>(.*?)</svg>`)

func (l *later) diagrams(markup template.HTML) template.HTML {
	return template.HTML(diagramMarkup.ReplaceAllStringFunc(string(markup), func(svg string) string {
		parts := diagramMarkup.FindStringSubmatch(svg)
		return l.hold(parts[1], parts[2], "</svg>")
	}))
}
