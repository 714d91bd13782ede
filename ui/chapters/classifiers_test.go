//go:build !js

package chapters

import "testing"

func TestSentencesAboutClassifiers(t *testing.T) {
	if testing.Short() {
		t.Skip("slow")
	}
	checkSentences(t, [][2]string{
		{"train?figure=curve&batches=1&size=10&filter=1", "nothing yet to average"},
		{"train?figure=curve&batches=3&size=100", "the average of 3 reads"},
		{"train?figure=mistakes&data=fashion&batches=1&size=100", "commonest slip"},
		{"train?figure=coefficients&batches=1&size=10", "largest coefficient"},
		{"train?figure=race&images=100&models=poly2", "On 100 images, Degree 2 reached"},
		{"noise?figure=wall&sigma=0.5&data=fashion", "Degree 2 is clearly in the lead"},
		{"noise?figure=wall&models=cnn&budget=8&target=poly4&tile=60", "made for one model, Degree 4"},
		{"noise?figure=curves&images=100&data=fashion", "Degree 2 overtakes CNN at σ = 0."},
		{"noise?figure=curves&images=100&kind=shift", "never overtakes"},
		{"noise?figure=curves&images=100&kind=worst&models=poly2", "an attack made for it"},
		{"noise?figure=paper&images=100", "Here it clearly does in"},
		{"noise?figure=seeds&images=100&data=fashion", "with 3 of the 3 seeds"},
		{"noise?figure=seeds&images=100&kind=shift", "With none of the three"},
		{"noise?figure=noisy&images=100&kind=shift", "without practice: Degree 4"},
		{"noise?figure=drawing", "no drawing yet"},
	})
}
