package sandbox

import (
	"math"
	"math/rand/v2"
	"strings"

	"example.com/polylab/internal/fault"
)

// Point is a sample in the square [−1, 1]². Its label is a class from 0, or in regression a number of about −1 to 1.
type Point struct{ X1, X2, Label float64 }

// Pattern is a way to draw points.
type Pattern struct {
	Name string
	// Classes is 0 for regression.
	Classes int
	// draw returns a point of a class, which regression ignores.
	draw func(class int, rng *rand.Rand) Point
}

// The data that are no pattern.
const (
	Painted = "painted"
	Table   = "table"
)

// MostClasses is the limit for those.
const MostClasses = 4

// Patterns lists the patterns. The first is the default.
var Patterns = []Pattern{
	{"spiral", 2, func(class int, rng *rand.Rand) Point {
		along := math.Pow(rng.Float64(), 0.7) // outer turns are longer, and get more of the points
		return polar(0.08+0.82*along, 2*math.Pi*1.75*along+math.Pi*float64(class), class)
	}},
	{"circle", 2, func(class int, rng *rand.Rand) Point {
		radius := [...]float64{0.42 * math.Sqrt(rng.Float64()), 0.6 + 0.3*rng.Float64()}[class]
		return polar(radius, 2*math.Pi*rng.Float64(), class)
	}},
	{"xor", 2, func(class int, rng *rand.Rand) Point {
		side := float64(2*rng.IntN(2) - 1)
		return Point{side * (0.06 + 0.84*rng.Float64()), side * float64(1-2*class) * (0.06 + 0.84*rng.Float64()), float64(class)}
	}},
	{"blobs", 2, func(class int, rng *rand.Rand) Point {
		centre := 0.38 * float64(1-2*class)
		return Point{centre + 0.18*rng.NormFloat64(), centre + 0.18*rng.NormFloat64(), float64(class)}
	}},
	{"moons", 2, func(class int, rng *rand.Rand) Point {
		p, side := polar(0.48+0.14*rng.Float64(), math.Pi*rng.Float64(), class), float64(1-2*class)
		return Point{side * (p.X1 - 0.28), side * (p.X2 - 0.14), p.Label}
	}},
	{"plane", 0, surface(func(x1, x2 float64) float64 { return (x1 + x2) / 2 })},
	{"hills", 0, surface(func(x1, x2 float64) float64 { return math.Sin(4*x1) * math.Sin(2.7*x2) })},
}

func polar(radius, angle float64, class int) Point {
	return Point{radius * math.Cos(angle), radius * math.Sin(angle), float64(class)}
}

func surface(height func(x1, x2 float64) float64) func(int, *rand.Rand) Point {
	return func(_ int, rng *rand.Rand) Point {
		x1, x2 := 2*rng.Float64()-1, 2*rng.Float64()-1
		return Point{x1, x2, height(x1, x2)}
	}
}

// Draw returns n points, of each class in turn. Noise is the deviation with
// which a point is then moved or, in regression, its label. More points begin with the same ones.
func (p Pattern) Draw(n int, noise float64, rng *rand.Rand) []Point {
	points := make([]Point, n)
	for i := range points {
		point := p.draw(i%max(p.Classes, 1), rng)
		across, up := noise*rng.NormFloat64(), noise*rng.NormFloat64()
		if p.Classes == 0 {
			point.Label += across
		} else {
			point.X1, point.X2 = min(max(point.X1+across, -1), 1), min(max(point.X2+up, -1), 1)
		}
		points[i] = point
	}
	return points
}

// ErrNoPoints is the error of painted data before any paint.
var ErrNoPoints = fault.Errorf("there are no points yet: paint some on the network's map")

// MostPainted is the number of points that a link can hold.
const MostPainted = 660

const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"

// Spell writes each point as three digits of base 64: eight bits for each coordinate, and two for the class.
func Spell(points []Point) string {
	level := func(x float64) int { return int(math.Round(127.5 * (min(max(x, -1), 1) + 1))) }
	var text []byte
	for _, p := range points {
		bits := level(p.X1)<<10 | level(p.X2)<<2 | int(p.Label)
		text = append(text, digits[bits>>12], digits[bits>>6&63], digits[bits&63])
	}
	return string(text)
}

// ParsePoints undoes [Spell].
func ParsePoints(text string) (points []Point, _ error) {
	if len(text)%3 != 0 || strings.Trim(text, digits) != "" {
		return nil, fault.Errorf("the painted points in this link are damaged; clear them and paint again")
	}
	for ; text != ""; text = text[3:] {
		bits := 0
		for _, digit := range text[:3] {
			bits = bits<<6 | strings.IndexRune(digits, digit)
		}
		points = append(points, Point{float64(bits>>10)/127.5 - 1, float64(bits>>2&255)/127.5 - 1, float64(bits & 3)})
	}
	return points, nil
}
