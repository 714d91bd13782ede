package lang

import (
	"bytes"
	"errors"
	"html"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/yuin/goldmark"

	"example.com/polylab/site/diagram"
)

// FormulasFile holds the MathML of every formula in the prose, by its TeX. `./build.sh generate` writes it.
const FormulasFile = "lang/formulas.json"

var (
	formula = regexp.MustCompile(`\$\$[^$]+\$\$|\$[^$]+\$`)
	// image matches ![description](diagram "label | label") as Markdown renders it.
	image       = regexp.MustCompile(`<p><img src="(\w+)" alt="([^"]*)"(?: title="([^"]*)")?></p>`)
	placeholder = regexp.MustCompile("\ue000[0-9]+\ue001")
)

// AllFormulas lists, in order, the formulas of every language, with their dollar signs.
func AllFormulas(fsys fs.FS) (formulas []string, err error) {
	codes, err := Codes(fsys)
	for _, code := range codes {
		l, err := Load(fsys, code)
		if err != nil {
			return nil, err
		}
		for _, markdown := range l.Prose {
			formulas = append(formulas, formula.FindAllString(markdown, -1)...)
		}
	}
	slices.Sort(formulas)
	return slices.Compact(formulas), err
}

// HTML renders Markdown, its images as the diagrams that they name, and its formulas by mathML. A formula that is not there yet shows as code.
func HTML(markdown string, mathML map[string]string) (string, error) {
	// Markdown would read the underscores and stars of TeX as its own.
	var formulas []string
	hidden := formula.ReplaceAllStringFunc(markdown, func(tex string) string {
		formulas = append(formulas, tex)
		return "\ue000" + strconv.Itoa(len(formulas)-1) + "\ue001"
	})
	var out bytes.Buffer
	err := goldmark.Convert([]byte(hidden), &out)
	drawn := image.ReplaceAllStringFunc(out.String(), func(tag string) string {
		parts := image.FindStringSubmatch(tag)
		labels := strings.FieldsFunc(html.UnescapeString(parts[3]), func(r rune) bool { return r == '|' })
		svg, fault := diagram.SVG(parts[1], html.UnescapeString(parts[2]), labels)
		err = errors.Join(err, fault)
		return svg
	})
	return placeholder.ReplaceAllStringFunc(drawn, func(p string) string {
		i, _ := strconv.Atoi(strings.Trim(p, "\ue000\ue001"))
		if rendered, ok := mathML[formulas[i]]; ok {
			return rendered
		}
		return "<code>" + html.EscapeString(formulas[i]) + "</code>"
	}), err
}
