//go:build !js

package ui_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
	"example.com/polylab/internal/labtest"
	"example.com/polylab/ui"
	"example.com/polylab/ui/act"
	"example.com/polylab/ui/classroom"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/lesson"
	"example.com/polylab/ui/shelf"
)

const threeSlides = `# Ten <b>points</b>
## Nine
Link: descent?figure=curve&degree=9&hide=all&guess=yes
Question: Would you trust it?
Notes: SECRET
## Lost
Link: descent?figure=gone
## Hundred
Link: descent?figure=curve&degree=100
`

// carrying returns the query that carries a text. These tests' browser does not deflate.
func carrying(text string) string {
	return "lesson=z." + base64.RawURLEncoding.EncodeToString([]byte(text))
}

// readLessons is the browser: it downloads, reads and packs lessons until none is asked for.
func (v *visit) readLessons() {
	for busy := true; busy; {
		fetches, reads, packs := take[ui.Fetch](v), take[lesson.Read](v), take[lesson.Pack](v)
		busy = len(fetches)+len(reads)+len(packs) > 0
		for _, f := range fetches {
			text, _ := os.ReadFile("../public/" + f.Asset + ".md")
			v.send(ui.Fetched{Asset: f.Asset, Contents: base64.RawURLEncoding.EncodeToString(text)})
		}
		for _, r := range reads {
			text, err := base64.RawURLEncoding.DecodeString(r.Source.(string))
			v.send(lesson.Got{Read: r, Text: string(text), Size: len(text), Failed: err != nil})
		}
		for _, p := range packs {
			v.send(lesson.Packed{Pack: p, Deflated: strings.TrimPrefix(carrying(p.Text), "lesson=z.")})
		}
	}
}

// openLesson opens a link in a browser whose store holds some values.
func openLesson(t *testing.T, link string, store map[string][]byte) *visit {
	v := open(t, link)
	v.send(shelf.Stored{Values: store})
	v.readLessons()
	return v
}

// compute runs the studies in view, which must need no data.
func (v *visit) compute() {
	v.readLessons()
	for _, p := range take[ui.Plan](v) {
		v.send(ui.Planned{ID: p.ID, Tasks: 1})
	}
	for _, job := range take[ui.Start](v) {
		e, l, _ := experiments.All().Open(job.Link)
		study := e.Studies[slices.IndexFunc(e.Studies, func(s lab.Study) bool { return s.Name == job.Study })]
		plan, err := study.PlanFor(l)
		if err != nil {
			v.Fatal(err)
		}
		result, err := lab.Runner{Library: labtest.Library()}.Run(v.Context(), plan)
		v.send(ui.Ended{ID: job.ID, Result: result, Err: err})
	}
}

// savedWork returns what "Save all my work" would restore.
func (v *visit) savedWork() map[string][]byte {
	v.send(shelf.SaveAll{})
	file := one[act.Save](v).Contents
	found, err := shelf.Read(bytes.NewReader(file), int64(len(file)))
	if err != nil || found.Damaged != nil {
		v.Fatal(err, found.Damaged)
	}
	return found.Work
}

// write types in the first field of a region that has a label.
func (v *visit) write(id, label, text string) {
	field := v.region(id).Find(func(n *html.Node) bool { return n.Tag == "label" && n.Children[0].String() == "<span>"+label+"</span>" })
	v.send(field.Children[1].Event.(html.Blank).Fill(html.Input{Text: text}))
}

func (v *visit) lessonFile() string {
	v.press("lessons", "Save as text")
	return string(one[act.Save](v).Contents)
}

func TestAClickerGivesTheBuiltInLecture(t *testing.T) {
	text, _ := os.ReadFile("../public/lessons/en/lecture.md")
	lecture, _ := lesson.Parse(string(text))
	v := openLesson(t, "draw?lesson=lecture&view=present", nil)
	for i, s := range lecture.Slides {
		v.expect("toolbar", fmt.Sprintf("Slide %d of %d", i+1, len(lecture.Slides)))
		v.expect("slide", s.Title)
		id := v.state.Link.Spec.Name + "-" + v.state.Link.Values.Text("figure")
		if !strings.HasPrefix(s.Link, strings.Replace(id, "-", "?figure=", 1)) {
			t.Fatalf("slide %d shows %s, and its link is %s", i+1, id, s.Link)
		}
		if v.state.Link.Values.On("guess") {
			v.expect(id, "data-covered", s.Question)
			v.send(classroom.Key{Name: "PageDown"})
		}
		v.send(classroom.Key{Name: "PageDown"})
	}
}

func TestTheLectureCanBeStartedAndLeft(t *testing.T) {
	v := openLesson(t, "descent?view=present&figure=sweep", nil)
	v.press("toolbar", "50-minute lecture")
	v.readLessons()
	v.expect("toolbar", "Slide 1 of")
	v.press("toolbar", "50-minute lecture")
	if got := v.state.Link.String(); got != "draw?view=present&figure=answers" {
		t.Errorf("without the lecture the link is %s", got)
	}
	v.send(classroom.Lecture{})
	v.readLessons()
	if v.send(classroom.Key{Name: "Escape"}); v.state.Link.String() != "draw?figure=answers" {
		t.Errorf("Escape leads to %s", v.state.Link)
	}
}

// The first release gave its lecture out as these links, with slide= once a control had been moved.
func TestTheFirstLecturesLinksOpenTheirFigures(t *testing.T) {
	for i, address := range []string{
		"draw?view=present&figure=answers",
		"draw?data=mnist&why=7&not=1&view=present&figure=reasons",
		"train?seed=1&view=present&figure=curve&guess=yes",
		"train?seed=1&view=present&figure=race&guess=yes",
		"noise?sigma=0&seed=1&view=present&figure=wall",
		"noise?sigma=0.4&seed=1&view=present&figure=wall&guess=yes",
		"noise?seed=1&view=present&figure=curves&guess=yes",
		"noise?kind=shift&seed=1&view=present&figure=curves",
		"descent?degree=9&seed=1&view=present&figure=curve",
		"descent?degree=100&seed=1&view=present&figure=curve",
		"descent?seed=1&view=present&figure=sweep&guess=yes",
		"descent?ridge=10&seed=1&view=present&figure=sweep",
		"descent?seed=1&view=present&figure=nullspace&guess=yes",
		"student?seed=1&view=present&figure=maps&guess=yes",
		"student?seed=1&view=present&figure=cliff&guess=yes",
		"student?teacher=1000&seed=1&view=present&figure=cliff",
		"student?activation=relu&seed=1&view=present&figure=cliff",
		"student?seed=1&view=present&figure=adversary&guess=yes",
		"approx?degree=4&seed=1&view=present&figure=curve",
		"approx?degree=20&seed=1&view=present&figure=curve",
		"tols?seed=1&view=present&figure=teachers&guess=yes",
		"ledger?view=present&figure=stored&guess=yes",
	} {
		want := regexp.MustCompile(`\?.*figure=(\w+).*`).ReplaceAllString(address, "-$1")
		for _, slide := range []string{"", fmt.Sprint("&slide=", i+1)} {
			v := openLesson(t, address+slide, nil)
			v.expect("root", `data-view="present"`, `data-lesson="none"`)
			v.expect(want, "<figure")
			v.expect("notices", "<div></div>")
		}
	}
}

func TestBackFindsAChangedSlide(t *testing.T) {
	v := openLesson(t, "draw?view=present&slide=3&"+carrying(threeSlides), nil)
	v.send(ui.Set{Param: "degree", Value: "50"})
	changed := v.state.Link.String()
	v.send(classroom.Key{Name: "PageUp"})
	v.follow(changed)
	v.expect("toolbar", "Slide 3 of 3")
	v.send(classroom.Key{Name: "Q"})
	v.expect("share", "#descent?degree=50&amp;seed=1&amp;figure=curve<")
}

func TestABrokenSlideIsNamedAndNotesShowOnRequest(t *testing.T) {
	v := openLesson(t, "draw?view=present&"+carrying(threeSlides), nil)
	if strings.Contains(v.markup("slide"), "SECRET") {
		t.Error("the notes show unasked")
	}
	v.send(classroom.Key{Name: "n"})
	v.expect("slide", "SECRET")
	v.send(classroom.Key{Name: "PageDown"}, classroom.Key{Name: "PageDown"})
	v.expect("slide", "Slide 2, “Lost”, has no figure: descent has no figure &quot;gone&quot;")
	v.send(classroom.Key{Name: "PageDown"})
	v.expect("descent-curve", `data-param="degree"`, `value="100"`)
}

func TestALessonThatIsNotToBeHadSaysWhy(t *testing.T) {
	for ref, cause := range map[string]string{"lectures": "lecture, short, homework", "my.x": "not stored in this browser", "z.!": "damaged"} {
		openLesson(t, "draw?view=present&lesson="+ref, nil).expect("slide", cause)
	}
	v := open(t, "draw?view=worksheet&lesson=short")
	v.send(shelf.Stored{}, ui.Fetched{Asset: one[ui.Fetch](v).Asset, Trouble: "network"})
	v.press("slide", "Retry")
	v.readLessons()
	v.expect("toolbar", "Slide 1 of")
}

func TestALessonIsMadeReorderedAndKept(t *testing.T) {
	v := openLesson(t, "descent?degree=7", nil)
	v.press("descent-curve", "Add to my lesson")
	v.follow("approx?degree=3")
	v.press("approx-minimax", "Add to my lesson")
	v.press("toolbar", "Lessons")
	v.write("lessons", "Title of the lesson", "Mine")
	v.write("lessons", "Question", "Why?")
	v.press("lessons", "Move down: slide 1")
	file := v.lessonFile()
	l, _ := lesson.Parse(file)
	if len(l.Slides) != 2 || l.Cover.Title != "Mine" || l.Slides[1].Question != "Why?" || l.Slides[1].Link != "descent?degree=7&seed=1&figure=curve" {
		t.Fatalf("the lesson is\n%s", file)
	}
	for _, removal := range []string{"Remove: slide 1", "Delete this lesson"} {
		v.press("lessons", removal)
		if v.press("lessons", "Put it back"); v.lessonFile() != file {
			t.Errorf("%q was not taken back", removal)
		}
	}
	work := v.savedWork()
	if got := openLesson(t, "draw?view=lessons", work).lessonFile(); got != file {
		t.Errorf("after a reload the lesson is\n%s", got)
	}
	v.write("lessons", "Title of the lesson", "Changed")
	v.send(shelf.Opened{Found: shelf.Found{Work: work}})
	v.expect("lessons", ">Mine</button>", ">Changed</button>")
	v.write("lessons", "Question", strings.Repeat("?", lesson.MostBytes))
	v.expect("notices", "over the limit of 100 kB")
}

func TestStoredLessonsOpen(t *testing.T) {
	store := map[string][]byte{}
	for key, text := range map[string]string{
		"chosen-lesson": "a", "lesson/a/cover/place": "0", "lesson/a/cover/title": "Mine", "lesson/a/x/place": "10", "lesson/a/x/link": "tols",
		"lesson/a/y/place": "9", "lesson/a/y/title": "First", "lesson/a/y/link": "descent", "lesson/a/y/question": "Why?", "lesson/a/y/notes": "So.",
		"worksheet/cpvuks6zekq9/title": "Mine", "worksheet/cpvuks6zekq9/lesson": carrying(threeSlides)[len("lesson="):], "worksheet/cpvuks6zekq9/name": "Ana",
		"worksheet/cpvuks6zekq9/1/answer": "Never", "worksheet/cpvuks6zekq9/1/link": "descent?degree=5&figure=curve",
	} {
		store[key] = []byte(text)
	}
	v := openLesson(t, "draw?view=lessons", store)
	if got := v.lessonFile(); got != "# Mine\n\n## First\nLink: descent\nQuestion: Why?\nNotes: So.\n\n##\nLink: tols\n" {
		t.Errorf("the lesson is\n%s", got)
	}
	v.press("lessons", "Continue the worksheet “Mine”")
	v.readLessons()
	v.expect("worksheet", "Never", "Ana")
	v.expect("descent-curve", `value="5"`)
}

func TestAWorksheetKeepsAnswersAndSettingsAndNoNotes(t *testing.T) {
	link := "draw?view=worksheet&" + carrying(threeSlides)
	v := openLesson(t, link, nil)
	v.expect("descent-curve", `data-param="degree"`)
	v.send(ui.Set{Param: "degree", Value: "4"})
	v.compute()
	v.expect("descent-curve", `data-state="done"`)
	v.write("worksheet", "Your answer", "<script>No</script>")
	v.press("worksheet", "Next")
	if carried, _ := base64.RawURLEncoding.DecodeString(v.state.Link.Values.Text("lesson")[2:]); bytes.Contains(carried, []byte("SECRET")) {
		t.Error("the worksheet's link carries the notes")
	}

	v = openLesson(t, link, v.savedWork())
	v.expect("worksheet", "&lt;script&gt;No", "Answered: 1 of 3")
	v.press("worksheet", "Save to hand in")
	file := string(one[act.Save](v).Contents)
	for text, want := range map[string]int{
		"&lt;script&gt;No": 1, `<img src="data:image/svg+xml;base64,PHN2Zy`: 1, `href="http://127.0.0.1:8080/#descent?degree=4&amp;seed=1&amp;figure=curve"`: 1,
		"“Lost”, has no figure": 1, "The figure was not run": 1, "<script": 0, "<b>": 0, "SECRET": 0,
	} {
		if got := strings.Count(file, text); got != want {
			t.Errorf("the file has %q %d times, want %d", text, got, want)
		}
	}
	v.expect("notices", "no answer for these slides: 2, 3", "no figure for these slides: 3.")
	if v.press("worksheet", "Teacher’s settings"); v.state.Link.Values.Int("degree") != 9 {
		t.Errorf("the teacher's settings are %s", v.state.Link)
	}
}

func TestTheAddressOfAnUntouchedSlideOpensTheDraft(t *testing.T) {
	v := openLesson(t, "draw?view=worksheet&"+carrying(threeSlides), nil)
	bookmark := v.state.Link.String()
	v.send(ui.Set{Param: "degree", Value: "4"})
	if l := openLesson(t, bookmark, v.savedWork()).state.Link; l.Values.Int("degree") != 4 {
		t.Errorf("it opens %s", l)
	}
}

func TestATabThatWasLeftOpenKeepsAnothersFigure(t *testing.T) {
	link := "draw?view=worksheet&" + carrying(threeSlides)
	left, used := open(t, link), openLesson(t, link, nil)
	used.send(ui.Set{Param: "degree", Value: "4"})
	used.compute()
	left.send(shelf.Stored{})
	left.readLessons()
	left.send(shelf.Stored{Values: used.savedWork()})
	left.compute()
	left.expect("descent-curve", `data-state="done"`)
	left.press("worksheet", "Save to hand in")
	left.expect("notices", "no figure for these slides: 3.")
}

func TestPuttingBackReplacesNothingNewer(t *testing.T) {
	link := "draw?view=worksheet&" + carrying(threeSlides)
	v := openLesson(t, link, nil)
	v.write("worksheet", "Your name", "Ana")
	v.write("worksheet", "Your answer", "Older")
	v.follow("draw?view=lessons")
	v.press("lessons", "Delete my answers")
	v.follow(link)
	v.readLessons()
	v.write("worksheet", "Your answer", "Newer")
	v.follow("draw?view=lessons")
	v.press("lessons", "Put it back")
	v.follow(link)
	v.readLessons()
	v.expect("worksheet", "Ana", "Newer")

	for _, title := range []string{"Older", "Newer"} {
		v.follow("draw?view=lessons&" + carrying(threeSlides))
		v.readLessons()
		v.press("lessons", "Edit a copy")
		if v.write("lessons", "Title of the lesson", title); title == "Older" {
			v.press("lessons", "Delete this lesson")
		}
	}
	v.press("lessons", "Put it back")
	v.expect("lessons", ">Older</button>", ">Newer</button>")
}
