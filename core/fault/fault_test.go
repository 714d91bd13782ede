package fault_test

import (
	"encoding/json"
	"errors"
	"io"
	"testing"

	"example.com/polylab/core/fault"
)

func TestTranslationSurvivesJSON(t *testing.T) {
	err := fault.Errorf("%s: %w", "{2}.idx", fault.Errorf("%d%% of %q is missing: %w", 40, "it", io.EOF))
	if want := `{2}.idx: 40% of "it" is missing: EOF`; err.Error() != want || fault.From(err).In(nil) != want {
		t.Errorf("English is %q, want %q", err, want)
	}
	if !errors.Is(err, io.EOF) {
		t.Error("the cause was lost")
	}
	sent, _ := json.Marshal(fault.From(err))
	var got fault.Error
	if err := json.Unmarshal(sent, &got); err != nil {
		t.Fatal(err)
	}
	spanish := map[string]string{"%d%% of %q is missing: %w": "de {2} falta el {1} %: {3}"}
	if got, want := got.In(spanish), `{2}.idx: de "it" falta el 40 %: EOF`; got != want {
		t.Errorf("Spanish is %q, want %q", got, want)
	}
}
