package lesson

import (
	"strings"

	"example.com/polylab/internal/fault"
)

// The fields of a slide, as the store names them.
const (
	titleField    = "title"
	linkField     = "link"
	questionField = "question"
	notesField    = "notes"
	placeField    = "place"
)

// fieldOf returns the field that a line begins, by the word before its colon. An answer is no more for students than a note is.
func fieldOf(key string) string {
	switch key {
	case "link", "enlace":
		return linkField
	case "question", "pregunta":
		return questionField
	case "notes", "note", "answer", "answers", "solution", "notas", "nota", "respuesta", "respuestas", "solución":
		return notesField
	}
	return ""
}

// field returns the text of that name.
func (s *Slide) field(name string) *string {
	switch name {
	case titleField:
		return &s.Title
	case linkField:
		return &s.Link
	case questionField:
		return &s.Question
	}
	return &s.Notes
}

// Parse reads a lesson's file. A slide whose link is wrong is kept, for [Slide.Open] to name.
func Parse(file string) (Lesson, error) {
	if err := checkSize(len(file)); err != nil {
		return Lesson{}, err
	}
	r := reader{slides: []Slide{{}}, field: questionField}
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(file)) {
		r.read(strings.TrimRight(line, " \t\n"))
	}
	r.flush()
	linked := false
	for i := range r.slides {
		s := &r.slides[i]
		s.Question, s.Notes, linked = strings.TrimSpace(s.Question), strings.TrimSpace(s.Notes), linked || s.Link != ""
	}
	if !linked {
		return Lesson{}, fault.Errorf("it has no slide with a line such as “Link: student?figure=maps”")
	}
	l := Lesson{r.slides[0], r.slides[1:]}
	if l.Cover.Link != "" { // the file has no title, and began with a slide
		l = Lesson{Slides: r.slides}
	}
	return l, l.check()
}

// reader gathers the cover and then the slides.
type reader struct {
	slides []Slide
	// lines are waiting to join that field of the last slide.
	field string
	lines []string
	// level is that of the slides' headings. Deeper ones are keys or text.
	level  int
	titled bool
}

func (r *reader) read(line string) {
	last := &r.slides[len(r.slides)-1]
	level, title := heading(line)
	field, rest := keyed(line)
	if level > 0 && field == "" { // a deeper heading, such as "### Notes", needs no colon
		field, rest = keyed(title + ":")
	}
	switch {
	case level == 1 && !r.titled && len(r.slides) == 1 && last.Link == "":
		last.Title, r.titled = title, true
	case level > 0 && (r.level == 0 || level <= max(r.level, 2)):
		r.level = max(r.level, level)
		r.begin(Slide{Title: title})
	case field == linkField && last.Link != "":
		r.begin(Slide{Link: bare(rest)})
	case field == linkField:
		last.Link = bare(rest)
	case field != "":
		r.flush()
		r.field, r.lines = field, []string{rest}
	case isLink(line) && last.Link == "" && len(r.slides) > 1:
		last.Link = bare(line)
	case isMarkup(line):
		r.lines = append(r.lines, strings.TrimPrefix(line, `\`))
	default:
		r.lines = append(r.lines, line)
	}
}

func (r *reader) begin(s Slide) {
	r.flush()
	r.slides, r.field = append(r.slides, s), questionField
}

func (r *reader) flush() {
	*r.slides[len(r.slides)-1].field(r.field) += "\n" + strings.Join(r.lines, "\n")
	r.lines = nil
}

// heading returns the level and the words of a heading, or 0. One # before a letter begins a link.
func heading(line string) (level int, title string) {
	line = strings.TrimSpace(line)
	rest := strings.TrimLeft(line, "#")
	level, title = len(line)-len(rest), strings.TrimSpace(rest)
	if level == 1 && rest != "" && rest == title {
		return 0, ""
	}
	return level, title
}

// keyed returns the field that a line begins, if any, and the rest of it. The key may be in bold or in a list.
func keyed(line string) (field, rest string) {
	key, rest, found := strings.Cut(line, ":")
	if !found {
		return "", ""
	}
	if strings.Count(key, "**") == 1 {
		rest = strings.TrimPrefix(rest, "**")
	}
	key = strings.TrimRight(strings.TrimLeft(key, " \t\u00a0*_-+•–#0123456789.)"), " \t\u00a0*_-")
	return fieldOf(strings.ToLower(key)), strings.TrimSpace(rest)
}

// isLink reports whether a line is a link and nothing else.
func isLink(line string) bool {
	line = strings.TrimSpace(line)
	if _, target, marked := strings.Cut(line, "]("); marked && line[0] == '[' {
		line = target
	}
	_, query, _ := strings.Cut(line, "?")
	return !strings.Contains(line, " ") && (strings.Contains(line, "#") || strings.Contains(query, "="))
}

// isMarkup reports whether a line of text needs a backslash before it, to be read as text.
func isMarkup(line string) bool {
	line = strings.TrimLeft(line, `\`)
	level, _ := heading(line)
	field, _ := keyed(line)
	return level > 0 || field != "" || isLink(line)
}

// Text returns the lesson's file.
func (l Lesson) Text() string {
	var b strings.Builder
	write := func(key, text string) {
		for line := range strings.Lines(strings.TrimSpace(text)) {
			if key == "" && isMarkup(line) {
				key = `\`
			}
			b.WriteString(key + strings.TrimRight(line, " \t\n") + "\n")
			key = ""
		}
	}
	b.WriteString(strings.TrimSpace("# "+l.Cover.Title) + "\n")
	write("", l.Cover.Question)
	write("Notes: ", l.Cover.Notes)
	for _, s := range l.Slides {
		b.WriteString("\n" + strings.TrimSpace("## "+s.Title) + "\n")
		write("Link: ", bare(s.Link))
		write("Question: ", s.Question)
		write("Notes: ", s.Notes)
	}
	return b.String()
}
