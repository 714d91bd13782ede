package contour

import (
	"math"
	"strconv"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"
)

// area returns the share of the square that a path encloses, by the shoelace formula. Holes wind the other way.
func area(t *testing.T, path string) (sum float64) {
	for _, loop := range strings.Split(path, "M")[1:] {
		var numbers []float64
		for _, field := range strings.FieldsFunc(loop, func(r rune) bool { return strings.ContainsRune(",lz", r) }) {
			x, err := strconv.ParseFloat(field, 64)
			if err != nil {
				t.Fatal(err)
			}
			numbers = append(numbers, x)
		}
		x, y := numbers[0], numbers[1]
		for i := 2; i < len(numbers); i += 2 {
			nextX, nextY := x+numbers[i], y+numbers[i+1]
			sum += (clip(nextX)*clip(y) - clip(x)*clip(nextY)) / 2
			x, y = nextX, nextY
		}
	}
	return sum / Side / Side
}

func clip(x float64) float64 { return min(max(x, 0), Side) }

func TestRegionsHaveTheirAreas(t *testing.T) {
	lines := floats.Span(make([]float64, 41), -1, 1)
	tracer := New(lines)
	for name, c := range map[string]struct {
		f    func(x, y float64) float64
		want float64
	}{
		"a disc":      {func(x, y float64) float64 { return 0.25 - x*x - y*y }, math.Pi / 16},
		"its outside": {func(x, y float64) float64 { return x*x + y*y - 0.25 }, 1 - math.Pi/16},
		"a saddle":    {func(x, y float64) float64 { return (x - 0.01) * (y - 0.01) }, 0.5},
		"a corner":    {func(x, y float64) float64 { return x + y - 1 }, 0.125},
		"everything":  {func(_, _ float64) float64 { return 1 }, 1},
		"nothing":     {func(_, _ float64) float64 { return math.NaN() }, 0},
	} {
		var values []float32
		for _, y := range lines {
			for _, x := range lines {
				values = append(values, float32(c.f(x, y)))
			}
		}
		if got := area(t, tracer.Above(values, 0)); math.Abs(got-c.want) > 0.003 {
			t.Errorf("%s covers %g, want %g", name, got, c.want)
		}
	}
}

func TestTheTopIsUp(t *testing.T) {
	if got := string(AppendDot(nil, -1, 0.5)); got != "M0,250z" {
		t.Errorf("got %s", got)
	}
	if got := New([]float64{-1, 1}).Above([]float32{0, 0, 0, 1}, 0.5); !strings.HasPrefix(got, "M1000,500") && !strings.HasPrefix(got, "M500,0") {
		t.Errorf("the top right corner is %s", got)
	}
}
