package words_test

import (
	"math"
	"testing"

	"example.com/polylab/ui/words"
)

func TestNumbers(t *testing.T) {
	for x, want := range map[float64]string{
		0: "0", 0.125: "0.125", -2.345678: "−2.35", 99.99: "100", 1024: "1024", 60000: "60\u202f000",
		1.23e-27: "1.2×10⁻²⁷", 9.99e-9: "10⁻⁸", 1e9: "10⁹", math.Inf(1): "–", math.NaN(): "–",
	} {
		if got := words.Number(x); got != want {
			t.Errorf("%g is spelled %s, want %s", x, got, want)
		}
	}
	if got := words.Fixed(-0.001, 2); got != "0.00" {
		t.Errorf("a rounded zero is spelled %s", got)
	}
}

func TestTheNarrowestScopeWins(t *testing.T) {
	book := &words.Book{Phrases: map[string]string{"page.a": "page", "c.a": "{x} and {y}", "page.b": "b"}}
	v := book.In("c", "f")
	if got := v.Say("a", "x", "{y}", "y", 0.5) + v.Say("b") + v.Say("c"); got != "{y} and 0.5b⟦c⟧" {
		t.Errorf("got %s", got)
	}
}
