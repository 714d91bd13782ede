//go:build !js

package chapters

import (
	"os"
	"strings"
	"testing"

	"example.com/polylab/internal/labtest"
	"example.com/polylab/site/lang"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

func TestSentencesAboutStudents(t *testing.T) {
	const maps, cliff = "student?figure=maps&pause=0&widths=16&", "student?figure=cliff&trials=3&"
	checkSentences(t, [][2]string{
		{maps, "that student has become its teacher"},
		{maps + "points=1", "has 6 coefficients"},
		{maps + "replay=0", "This is step 0 of"},
		{maps + "points=200", "With 200 samples or with 201"},
		{maps + "activation=relu&teacher=1000", "neither has become"},
		{maps + "depth=2&points=14", "that student has become its teacher"},
		{maps + "steps=1", "Training ended before"},
		{maps + "method=gd&rate=1000", "diverged"},
		{maps + "activation=poly:1e6,0,1e6&depth=3&scale=100", "diverged"},
		{cliff + "widths=8,64", "same cliff at 15 samples"},
		{cliff + "widths=1&dim=1&teacher=1&activation=poly:0,1", "from 1 samples on"},
		{cliff + "widths=2,8&samples=14,15", "Width 2 does not reliably both fit its samples and become its teacher. Width 8 becomes its teacher from 15"},
		{cliff + "widths=8&samples=1,10", "it takes an exact fit to 15"},
		{cliff + "widths=8&method=gd&rate=1000", "30 of 30. Training diverged for 30 of them"},
		{cliff + "widths=64&activation=relu&samples=5,15", "There is no cliff: at width 64"},
		{cliff + "widths=64&activation=relu&samples=10&norms=unit", "The largest norm is 1.00"},
		{"student?figure=weights&widths=8,16", "from 40 to 80 weights, and every one of them needs 15"},
		{"student?figure=weights&widths=8", "Width 8 becomes"},
		{"student?figure=weights&widths=1&activation=sigmoid&steps=1", "No width reliably becomes"},
		{"student?figure=weights&widths=8,16&samples=5,10,20,30", "20 samples are enough for every one of them. Fewer may be"},
		{"student?figure=adversary&activation=sigmoid&dim=1", "still wins with 6"},
		{"student?figure=adversary", "With 14 samples the adversary wins"},
		{"student?figure=adversary&lie=1e6&dim=6&trials=3", "With 27 samples the adversary wins"},
		{"student?figure=adversary&lie=0.01&dim=2&depth=2", "With 14 samples the adversary wins"},
		{"student?figure=adversary&activation=relu", "still wins with 30"},
		{"student?figure=adversary&samples=20", "At none"},
		{"student?figure=adversary&lie=0", "no adversary"},
		{"student?figure=positive&trials=1&nu=1000", "total size 1\u202f000\u202f001"},
		{"student?figure=positive&trials=1&directions=random", "did not fit"},
	})
}

func TestSentencesAboutDescent(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	checkSentences(t, [][2]string{
		{"descent?figure=curve&degree=1", "does not pass"},
		{"descent?figure=curve", "Degree 9 is the first"},
		{"descent?figure=curve&degree=100", "test error is down to"},
		{"descent?figure=curve&degree=100&calm=0", "No wiggle costs more"},
		{"descent?figure=curve&points=0,1,0,-1", "misses one by 1"},
		{"descent?figure=sweep&samples=200", "just where the rank reaches the 200 images"},
		{"descent?figure=sweep&samples=100&ridge=1e6", "no peak"},
		{"descent?figure=sweep&samples=10&noise=1", "no peak"},
		{"descent?figure=nullspace&samples=100&null=20", "misreads 0.0% of the training images, like the shortest one"},
		{"descent?figure=nullspace&samples=100&null=0", "Move the slider"},
		{"descent?figure=nullspace&samples=100&noise=1", "hardly worse"},
		{"ledger?figure=recheck&rows=features-all,theorem-3.3a", "Hold once corrected: 2."},
	})
}

func TestEveryLedgerRowHasItsWords(t *testing.T) {
	english, err := lang.Load(os.DirFS("../../public"), lang.English)
	if err != nil {
		t.Fatal(err)
	}
	voice, stored := english.Book.In("ledger", "stored"), labtest.Run(t, "ledger", "stored")
	page := drawLedger(figure.Context{Voice: voice}, stored).Above.String()
	if strings.Contains(page, words.Missing) || strings.Count(page, "<li") != stored.Len() {
		t.Errorf("the ledger reads %s", page)
	}
	for _, id := range stored.Texts("id") {
		if voice.Choice("rows", id) == id {
			t.Errorf("%s has no name", id)
		}
	}
}
