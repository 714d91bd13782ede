package fault_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"testing"

	"example.com/polylab/internal/fault"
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

func TestCount(t *testing.T) {
	for n, want := range map[float64]string{
		0: "0", 999999: "999999", 1e6: "1,000,000", 75394027566: "75,394,027,566", 123456789: "123,456,789", 3.24e57: "3.2×10^57", math.Inf(1): "+Inf",
	} {
		if got := fault.Count(n); got != want {
			t.Errorf("Count(%g) = %s, want %s", n, got, want)
		}
	}
}

func TestAnErrorKeepsItsIdentityThroughJSON(t *testing.T) {
	gone, other := fault.Errorf("it is gone"), fault.Errorf("it is late")
	for _, original := range []error{gone, context.Canceled} {
		sent, _ := json.Marshal(fault.From(fault.Errorf("%s: %w", "a.csv", fmt.Errorf("row 2: %w", original))))
		var got *fault.Error
		if err := json.Unmarshal(sent, &got); err != nil {
			t.Fatal(err)
		}
		if !errors.Is(got, original) || errors.Is(got, other) || errors.Is(got, io.EOF) {
			t.Errorf("%s has the wrong identity", sent)
		}
	}
}
