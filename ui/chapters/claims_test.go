//go:build !js

package chapters

import (
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/seeded"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/public"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// audit says how to hold a chapter's sentences to its charts. Each is in claims_CHAPTER_test.go.
type audit struct {
	// checks has one for each phrase that a sentence can hold, by its key in the book less the
	// chapter's name, such as "cliff.slope". A phrase of the page keeps its "page.".
	checks map[string]func(claim)
	// always has, by figure, what must be true of it whatever it says.
	always map[string]func(drawn)
	// base is a query under every setting, which keeps the chapter quick.
	base string
	// small is a further query under the seeded settings.
	small string
	// values replaces, by parameter, what seeded settings choose from: by default its stops or choices.
	values map[string][]string
	// seeded is the number of seeded settings of each figure.
	seeded int
	// links are more settings, as queries. One that names no figure is for them all.
	links []string
	// quick says that the defaults and presets are cheap enough for -short.
	quick bool
	// local, if not nil, gives the visitor's own files for a setting.
	local func(t *testing.T, v link.Values) map[string][]lab.File
}

var audits = map[string]audit{}

// audited files a chapter's audit.
//
//nolint:unparam // The result lets a file call it in a declaration.
func audited(chapter string, a audit) bool {
	audits[chapter] = a
	return true
}

// noClaim is the check of a phrase that says nothing about the numbers.
func noClaim(claim) {}

// TestClaims draws every figure on its defaults, its presets and seeded settings of its
// controls, and holds each phrase of its sentence to what its charts show.
func TestClaims(t *testing.T) {
	book := englishBook(t)
	for _, chapter := range All() {
		t.Run(chapter.Name, func(t *testing.T) {
			a, ok := audits[chapter.Name]
			if !ok {
				t.Fatal("the chapter has no checks")
			}
			if testing.Short() && !a.quick {
				t.Skip("slow")
			}
			s := newStudio(t, book, chapter.Name, a)
			for _, f := range chapter.Figures {
				t.Run(f.Name, func(t *testing.T) { s.auditFigure(t, f) })
			}
			for key := range a.checks {
				if book.Phrases[key] == "" && book.Phrases[chapter.Name+"."+key] == "" {
					t.Errorf("there is a check of %s, but no such phrase", key)
				} else if !s.said[key] {
					t.Logf("no setting said %s", key)
				}
			}
		})
	}
}

func englishBook(t *testing.T) *words.Book {
	english, err := lang.Load(os.DirFS("../../public"), lang.English)
	if err != nil {
		t.Fatal(err)
	}
	return &english.Book
}

// studio draws the figures of one chapter, and runs no study twice.
type studio struct {
	audit
	experiment   lab.Experiment
	base         link.Link
	book, marked *words.Book
	results      map[string]table.Result
	said         map[string]bool
}

func newStudio(t *testing.T, book *words.Book, chapter string, a audit) studio {
	e, base, err := experiments.All().Open(chapter + "?" + a.base)
	if err != nil {
		t.Fatal(err)
	}
	return studio{a, e, base, book, markedBook(book), map[string]table.Result{}, map[string]bool{}}
}

func (s studio) auditFigure(t *testing.T, f figure.Figure) {
	queries := []string{""}
	for _, preset := range f.Offered(s.base.Values) {
		queries = append(queries, preset.Query)
	}
	if !testing.Short() {
		queries = append(queries, s.links...)
	}
	chosen := len(queries)
	for i := 0; i < s.seeded && !testing.Short(); i++ {
		queries = append(queries, s.seededQuery(f, seeded.New(i, len(f.Name))))
	}
	base, _ := s.base.With("figure", f.Name)
	for i, query := range queries {
		if i == chosen {
			base, _ = base.Apply(s.small)
		}
		l, err := base.Apply(query)
		if err != nil {
			t.Fatal(err)
		}
		if l.Values.Text("figure") != f.Name || !f.Shown(l.Values) {
			continue
		}
		d, err := s.draw(t, f, l)
		// A seeded setting may be refused, with a reason.
		if err != nil && (i < chosen || strings.Contains(err.Error(), "internal error")) {
			t.Errorf("%s: %v", l, err)
		}
		if err == nil {
			s.hold(f, d)
		}
	}
}

// seededQuery moves about half of a figure's controls.
func (s studio) seededQuery(f figure.Figure, rng *rand.Rand) string {
	var pairs []string
	for _, name := range slices.Concat(f.Controls, f.More) {
		p, _ := s.base.Spec.Param(name)
		values, given := s.values[name]
		if !given {
			values = positions(p)
		}
		if len(values) > 0 && rng.IntN(2) == 0 {
			pairs = append(pairs, link.Pair(name, values[rng.IntN(len(values))]))
		}
	}
	return strings.Join(pairs, "&")
}

// positions lists the values that a parameter's control offers.
func positions(p link.Param) []string {
	values := slices.Clone(p.Choices)
	for _, stop := range p.Stops {
		values = append(values, link.Number(stop))
	}
	if values == nil && p.Kind == link.KindInt && p.Most == 0 {
		for n := p.Min; n <= min(p.Max, p.Min+100); n++ {
			values = append(values, link.Number(n))
		}
	}
	return values
}

// draw runs a figure's studies, and draws it before each of them and at the end.
func (s studio) draw(t *testing.T, f figure.Figure, l link.Link) (drawn, error) {
	c := figure.Context{Voice: s.book.In(l.Spec.Name, f.Name), Values: l.Values, Live: l.Values}
	for _, study := range s.experiment.Studies {
		if slices.Contains(f.Studies, study.Name) {
			f.Draw(c)
			result, err := s.run(t, study, l)
			if err != nil {
				return drawn{}, err
			}
			c.Append(result)
		}
	}
	c.Done = true
	d := drawn{t: t, link: l, Context: c, View: f.Draw(c)}
	c.Book = s.marked
	d.phrases = readPhrases(f.Draw(c).Sentence)
	return d, nil
}

func (s studio) run(t *testing.T, study lab.Study, l link.Link) (table.Result, error) {
	plan, err := study.PlanFor(l)
	if err != nil {
		return table.Result{}, err
	}
	if s.local != nil && slices.ContainsFunc(plan.Needs, link.IsLocal) {
		library := lab.NewLibrary(lab.Bundled(public.Open, s.local(t, l.Values)))
		return lab.Runner{Library: library}.Run(t.Context(), plan)
	}
	used := l.Spec.Defaults()
	maps.Copy(used.Values, l.Values.Only(study.Uses))
	key := study.Name + " " + used.String()
	result, known := s.results[key]
	if !known {
		result, err = lab.Runner{Library: labtest.Library()}.Run(t.Context(), plan)
	}
	if err == nil {
		s.results[key] = result
	}
	return result, err
}

// hold makes every check of a drawn figure.
func (s studio) hold(f figure.Figure, d drawn) {
	d.try(func() { d.checkText(f) })
	d.try(d.checkAxes)
	if always := s.always[f.Name]; always != nil {
		d.try(func() { always(d) })
	}
	for _, p := range d.phrases {
		key := strings.TrimPrefix(p.key, s.experiment.Name+".")
		s.said[key] = true
		if check := s.checks[key]; check != nil {
			d.try(func() { check(claim{d, p}) })
		} else {
			d.want(p.name, "the phrase %s has no check", key)
		}
	}
}
