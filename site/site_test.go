package site

import (
	"bytes"
	"net/http/httptest"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"example.com/polylab/ui/words"
)

func build(app string) (Site, error) {
	b := &builder{public: os.DirFS("../public")}
	return b.assemble(programs{code: map[string][]byte{"app": []byte(app), "lab": nil, "wall": nil}}, nil)
}

var built = sync.OnceValues(func() (Site, error) { return build("one") })

func TestPagesAreWholeAndSelfContained(t *testing.T) {
	site, err := built()
	if err != nil {
		t.Fatal(err)
	}
	for name, file := range site {
		if len(file.Contents) > 20e6 {
			t.Errorf("%s is over 20 MB", name)
		}
		if !strings.HasSuffix(name, ".html") {
			continue
		}
		for _, fault := range regexp.MustCompile(words.Missing+`.*?⟧|<code>\$.*?</code>| style=`).FindAll(file.Contents, 5) {
			t.Errorf("%s has %s; a new formula needs ./build.sh generate", name, fault)
		}
		for _, match := range regexp.MustCompile(`(?:src|href)="([^"#]+)"`).FindAllSubmatch(citation.ReplaceAll(file.Contents, nil), -1) {
			if _, ok := site[string(match[1])]; !ok {
				t.Errorf("%s refers to %s, which is not in the site", name, match[1])
			}
		}
	}
}

func TestANewProgramIsANewRelease(t *testing.T) {
	one, _ := built()
	two, _ := build("two")
	var changed []string
	for name, file := range one {
		if other, ok := two[name]; ok && !bytes.Equal(file.Contents, other.Contents) && !strings.HasSuffix(name, ".html") {
			changed = append(changed, name)
		}
	}
	if !slices.Equal(changed, []string{"service.js"}) {
		t.Errorf("these changed under the same name: %v", changed)
	}
}

// A stored service worker of any release knows the site by this opening, and retires if it is not there.
func TestTheServiceWorkerKeepsItsOpening(t *testing.T) {
	site, _ := built()
	const opening = `const release = {"Core":`
	script := string(site["service.js"].Contents)
	if !strings.HasPrefix(script, opening) || !strings.Contains(script, "'"+opening+"'") {
		t.Errorf("service.js begins %.40q", script)
	}
}

func TestServing(t *testing.T) {
	site, _ := built()
	for path, want := range map[string]int{"/": 200, "/service.js": 200, "/embed.go": 404, "/../go.mod": 404} {
		response := httptest.NewRecorder()
		if site.ServeHTTP(response, httptest.NewRequest("GET", path, nil)); response.Code != want {
			t.Errorf("%s gave %d", path, response.Code)
		}
	}
}

func TestTheReferenceIsCurrent(t *testing.T) {
	if committed, _ := os.ReadFile("../docs/reference.md"); !bytes.Equal(committed, Reference()) {
		t.Error("run ./build.sh generate")
	}
}

// citation is the only way out of the site: a link to a paper, which loads nothing until it is followed.
var citation = regexp.MustCompile(`<a href="https://arxiv\.org/abs/[0-9.]+"`)

func TestAReloadFetchesNothingAgain(t *testing.T) {
	site, _ := built()
	for name := range site {
		first, second := httptest.NewRecorder(), httptest.NewRecorder()
		site.ServeHTTP(first, httptest.NewRequest("GET", "/"+name, nil))
		again := httptest.NewRequest("GET", "/"+name, nil)
		again.Header.Set("If-None-Match", first.Header().Get("ETag"))
		site.ServeHTTP(second, again)
		kept, named := strings.Contains(first.Header().Get("Cache-Control"), "immutable"), regexp.MustCompile(`\.[0-9a-f]{10}[./]`).MatchString(name)
		if kept != named || !kept && second.Code != 304 {
			t.Errorf("%s is served with %v, and then gives %d", name, first.Header(), second.Code)
		}
	}
}

func TestOnlyWholeLinesOfCommentAreDropped(t *testing.T) {
	const kept = "/** @type {A} */ (a).go(); // why\nconst b = \"https://x/*\";\n"
	if got := commentLines.ReplaceAllString("// one\n"+kept+"  /**\n   * two\n   */\n", ""); got != kept {
		t.Errorf("got %q", got)
	}
}
