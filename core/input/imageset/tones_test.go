package imageset

import (
	"bytes"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/seeded"
)

func retoned(set dataset.Set, paper, ink, grain float64) dataset.Set {
	random := seeded.New(1)
	set.Images = slices.Clone(set.Images)
	for i, p := range set.Images {
		set.Images[i] = uint8(min(max(paper+(ink-paper)*float64(p)/255+grain*random.NormFloat64()+0.5, 0), 255))
	}
	return set
}

func csvOf(set dataset.Set) string {
	var text []byte
	for i, label := range set.Labels {
		text = fmt.Append(text, label)
		for _, p := range set.Image(i) {
			text = fmt.Appendf(text, ",%d", p)
		}
		text = append(text, '\n')
	}
	return string(text)
}

func idxOf(t *testing.T, set dataset.Set) string {
	var file strings.Builder
	if err := dataset.WriteIDXImages(&file, set); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// garments returns bright blocks that fill the frame from top to bottom.
func garments() dataset.Set {
	set := dataset.Handwritten(12)
	for i := range set.Images {
		if x, margin := i%dataset.Side, 1+i/dataset.Pixels%4; x >= margin && x < dataset.Side-margin {
			set.Images[i] = 255 - set.Images[i]/3
		}
	}
	return set
}

func TestSetsComeOutAsLightInkOnBlack(t *testing.T) {
	for name, want := range map[string]dataset.Set{"digits": dataset.Handwritten(20), "garments": garments()} {
		for _, c := range []struct{ paper, ink, grain, tolerance float64 }{
			{0, 255, 0, 0}, {255, 0, 0, 0}, {200, 40, 4, 10}, {235, 140, 1, 8}, {110, 10, 1, 8}, {80, 230, 2, 8},
		} {
			stored := retoned(want, c.paper, c.ink, c.grain)
			for _, part := range []Part{readText(csvOf(stored)), readText(idxOf(t, stored))} {
				var gap float64
				for i, p := range part.Set.Images {
					gap += math.Abs(float64(p)-float64(want.Images[i])) / float64(len(want.Images))
				}
				if part.Err != nil || gap > 2*c.tolerance || math.Abs(255*float64(part.Tones.Paper)-c.paper) > 4 {
					t.Errorf("%s as %s in %v: off by %.1f, tones %v, %v", name, part.Kind, c, gap, part.Tones, part.Err)
				}
			}
		}
	}
}

func TestImagesWithoutPaperStayAsTheyAre(t *testing.T) {
	grain := retoned(dataset.Handwritten(20), 170, 140, 30)
	if part := readText(idxOf(t, grain)); !bytes.Equal(part.Set.Images, grain.Images) {
		t.Errorf("they changed: %v", part.Err)
	}
}

func TestTheWholeFileIsSampled(t *testing.T) {
	light := dataset.Handwritten(10)
	blank := "0" + strings.Repeat(",0", dataset.Pixels) + "\n"
	unit := readText(strings.Repeat(blank, 1100) + strings.Repeat("1"+strings.Repeat(",0,1,0,0", dataset.Pixels/4)+"\n", 50))
	if unit.Err != nil || slices.Max(unit.Set.Images) != 255 {
		t.Errorf("greys from 0 to 1 after many blanks: %v", unit.Err)
	}
	joined := dataset.Set{Images: slices.Concat(bytes.Repeat(light.Images, 110), bytes.Repeat(retoned(light, 255, 0, 0).Images, 110))}
	if got := readText(idxOf(t, joined)).Set.Images; !bytes.Equal(got, bytes.Repeat(light.Images, 220)) {
		t.Error("dark ink after light ink is not inverted")
	}
}
