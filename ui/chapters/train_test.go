package chapters

import (
	"strings"
	"testing"

	"example.com/polylab/core/lab/link"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// With no phrases, a voice gives the key that it was asked for.
func TestTrainAgreesWithThePaperOnlyWithinTheUncertainty(t *testing.T) {
	c := figure.Context{Voice: new(words.Book).In(), Values: link.Values{"data": "mnist", "batches": "50", "size": "1000", "filter": "3"}}
	for want, accuracies := range map[string][2]float64{"agrees": {0.9601, 0.9594}, "short": {0.8497, 0.8711}, "beyond": {0.97, 0.9594}} {
		if got := trainAgainstPaper(c, accuracies[0], accuracies[1]); !strings.Contains(got, want) {
			t.Errorf("%v: got %s, want %s", accuracies, got, want)
		}
	}
}
