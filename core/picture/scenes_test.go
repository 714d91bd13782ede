package picture_test

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"

	"example.com/polylab/core/dataset"
)

type rgb [3]float64

var (
	white, black = rgb{255, 255, 255}, rgb{}
	cream, blue  = rgb{235, 228, 205}, rgb{30, 40, 110}
)

// scene describes a synthetic picture of a drawing.
type scene struct {
	width, height int
	paper, ink    rgb
	size, pen     float64 // the symbol's share of the picture, and the pen's share of the symbol
	cropped       bool    // the ink touches the edges
	clear         bool    // the paper is transparent
	photo         bool    // uneven light, noise and JPEG
	shadow        float64 // how much light a hard shadow takes
	rules         float64 // how much light ruled lines take
	squared       bool
	bend          float64 // how far the lines sag, in pixels
	specks        int
	desk          bool    // the sheet lies on a dark desk
	veins         float64 // how much the desk, which is then pale, varies in tone
	grain         float64 // how patchy the ink is
}

// kinds makes random scenes of each kind.
var kinds = map[string]func(r *rand.Rand) scene{
	"plain":    func(r *rand.Rand) scene { return canvas(r, white, black) },
	"negative": func(r *rand.Rand) scene { return canvas(r, black, white) },
	"hue":      func(r *rand.Rand) scene { return canvas(r, rgb{60, 150, 60}, rgb{230, 63, 60}) },
	"yellow":   func(r *rand.Rand) scene { return canvas(r, white, rgb{255, 240, 60}) },
	"transparent": func(r *rand.Rand) scene {
		s := canvas(r, black, rgb{between(r, 0, 255), between(r, 0, 255), between(r, 0, 255)})
		s.clear = true
		return s
	},
	"hairline": func(r *rand.Rand) scene {
		return scene{width: 1100, height: 700, paper: white, ink: black, size: between(r, 0.3, 0.9), pen: 0.001}
	},
	"marker": func(r *rand.Rand) scene {
		s := canvas(r, white, black)
		s.size, s.pen = between(r, 0.5, 0.95), between(r, 0.14, 0.2)
		return s
	},
	"small": func(r *rand.Rand) scene {
		return scene{width: 1200, height: 800, paper: white, ink: black, size: between(r, 0.025, 0.1), pen: 0.08}
	},
	"tiny": func(r *rand.Rand) scene {
		s := canvas(r, white, black)
		s.width, s.height, s.size, s.pen = 20+r.IntN(50), 24+r.IntN(40), 0.8, 0.1
		return s
	},
	"cropped": func(r *rand.Rand) scene {
		s := canvas(r, white, black)
		s.cropped, s.pen = true, between(r, 0.03, 0.18)
		if r.IntN(2) == 0 {
			s.paper, s.ink = s.ink, s.paper
		}
		return s
	},
	"photo":   photo,
	"shadow":  func(r *rand.Rand) scene { s := photo(r); s.shadow = between(r, 0.3, 0.6); return s },
	"ruled":   func(r *rand.Rand) scene { s := photo(r); s.rules = between(r, 0.1, 0.45); return s },
	"squared": func(r *rand.Rand) scene { s := photo(r); s.rules, s.squared = between(r, 0.1, 0.35), true; return s },
	"bent": func(r *rand.Rand) scene {
		s := photo(r)
		s.rules, s.bend = between(r, 0.1, 0.45), between(r, 3, 15)
		return s
	},
	"specks": func(r *rand.Rand) scene { s := photo(r); s.specks = 25; return s },
	"desk":   func(r *rand.Rand) scene { s := photo(r); s.desk, s.size = true, between(r, 0.2, 0.4); return s },
	"pencil": func(r *rand.Rand) scene {
		s := photo(r)
		s.ink, s.grain, s.rules = rgb{125, 125, 125}, 0.3, 0.15
		return s
	},
	"chalk": func(r *rand.Rand) scene {
		s := photo(r)
		s.paper, s.ink, s.grain, s.pen = rgb{45, 75, 58}, rgb{235, 235, 225}, 0.7, between(r, 0.04, 0.1)
		return s
	},
}

func between(r *rand.Rand, low, high float64) float64 { return low + (high-low)*r.Float64() }

func canvas(r *rand.Rand, paper, ink rgb) scene {
	return scene{
		width: 150 + r.IntN(200), height: 150 + r.IntN(200), paper: paper, ink: ink,
		size: between(r, 0.25, 0.95), pen: between(r, 0.03, 0.13),
	}
}

func photo(r *rand.Rand) scene {
	scale := 100 + r.IntN(120)
	return scene{width: 4 * scale, height: 3 * scale, paper: cream, ink: blue, size: between(r, 0.25, 0.8), pen: between(r, 0.02, 0.07), photo: true}
}

// coverage draws d with a round pen. It changes the size of a cropped scene.
func (s *scene) coverage(d dataset.Drawing, r *rand.Rand) *image.Alpha {
	left, top, right, bottom := math.Inf(1), math.Inf(1), math.Inf(-1), math.Inf(-1)
	for _, stroke := range d {
		for _, p := range stroke {
			left, top, right, bottom = min(left, p[0]), min(top, p[1]), max(right, p[0]), max(bottom, p[1])
		}
	}
	size := s.size * float64(min(s.width, s.height))
	pen := max(s.pen*size, 1)
	scale := (size - pen) / max(right-left, bottom-top)
	w, h := (right-left)*scale+pen, (bottom-top)*scale+pen
	if s.cropped && d != nil {
		s.width, s.height = int(w+1), int(h+1)
	}
	room := 0.48
	if s.desk {
		room = 0.15
	}
	x0, y0 := (float64(s.width)-w)*(0.5+between(r, -room, room))+pen/2, (float64(s.height)-h)*(0.5+between(r, -room, room))+pen/2
	ink := image.NewAlpha(image.Rect(0, 0, s.width, s.height))
	for _, stroke := range d {
		for i, p := range stroke {
			q := stroke[max(i-1, 0)]
			for t := 0.0; t < 1; t += max(pen/6, 0.4) / (scale * math.Hypot(p[0]-q[0], p[1]-q[1])) {
				dot(ink, x0+scale*(p[0]+t*(q[0]-p[0])-left), y0+scale*(p[1]+t*(q[1]-p[1])-top), pen/2)
			}
		}
	}
	for range s.specks {
		dot(ink, between(r, 0, float64(s.width)), between(r, 0, float64(s.height)), between(r, 0.5, 2.5))
	}
	return ink
}

func dot(ink *image.Alpha, x, y, radius float64) {
	box := image.Rect(int(x-radius-1), int(y-radius-1), int(x+radius+2), int(y+radius+2)).Intersect(ink.Rect)
	for row := box.Min.Y; row < box.Max.Y; row++ {
		for col := box.Min.X; col < box.Max.X; col++ {
			cover := unit(radius + 0.5 - math.Hypot(float64(col)+0.5-x, float64(row)+0.5-y))
			ink.Pix[row*ink.Stride+col] = max(ink.Pix[row*ink.Stride+col], uint8(255*cover))
		}
	}
}

func unit(x float64) float64 { return min(max(x, 0), 1) }

// lighting returns the share of light that bare paper sends back at a point,
// and how much of the point is desk.
func (s scene) lighting(r *rand.Rand) func(x, y float64) (light, desk float64) {
	w, h := float64(s.width), float64(s.height)
	sinLamp, cosLamp := math.Sincos(between(r, 0, 7))
	sinEdge, cosEdge := math.Sincos(between(r, 0, 7))
	sinTilt, cosTilt := math.Sincos(between(r, -0.15, 0.15))
	fall, edge, penumbra := between(r, 0.1, 0.5), between(r, -0.25, 0.25)*h, between(r, 2, 40)
	pitch, thickness := between(r, 0.07, 0.25)*h, between(r, 1, 2.5)
	rule := func(t float64) float64 {
		return 1 - s.rules*unit(thickness/2+0.5-math.Abs(t-pitch*math.Floor(t/pitch)-pitch/2))
	}
	return func(x, y float64) (light, desk float64) {
		x, y = x-w/2, y-h/2
		u, v := x*cosTilt+y*sinTilt, y*cosTilt-x*sinTilt
		light = (1 - fall*unit(0.5+(x*cosLamp+y*sinLamp)/w)) * (1 - 0.4*(x*x+y*y)/(w*w))
		light *= (1 - s.shadow*unit((x*cosEdge+y*sinEdge-edge)/penumbra)) * rule(v+4*s.bend*u*u/(w*w))
		if s.squared {
			light *= rule(u)
		}
		if s.desk {
			desk = unit(max(math.Abs(u)-0.35*w, math.Abs(v)-0.42*h))
		}
		return light, desk
	}
}

// picture paints the scene, with no symbol if d is nil.
func (s scene) picture(d dataset.Drawing, r *rand.Rand) *image.NRGBA {
	return s.paint(s.coverage(d, r), r)
}

// paint lays ink on the scene's paper.
func (s scene) paint(ink *image.Alpha, r *rand.Rand) *image.NRGBA {
	lighting, noise, wood := s.lighting(r), between(r, 1, 7), rgb{90, 60, 35}
	picture := image.NewNRGBA(ink.Rect)
	for i, a := range ink.Pix {
		cover, light, desk, speckle, alpha := float64(a)/255, 1.0, 0.0, 0.0, uint8(255)
		if s.photo {
			light, desk = lighting(float64(i%s.width), float64(i/s.width))
			if s.veins > 0 {
				across := float64(i/s.width) + 12*math.Sin(float64(i%s.width)/50)
				wood, light = rgb{190, 150, 110}, light*(1+desk*s.veins*math.Sin(across/2)*math.Sin(across/9))
			}
			cover, speckle = cover*(1-s.grain*r.Float64()), noise*r.NormFloat64()
		}
		if s.clear {
			cover, alpha = 1, a
		}
		for k := range 3 {
			v := (1-desk)*(s.paper[k]+cover*(s.ink[k]-s.paper[k])) + desk*wood[k]
			picture.Pix[4*i+k] = uint8(min(max(v*light+speckle, 0), 255))
		}
		picture.Pix[4*i+3] = alpha
	}
	return picture
}

// file returns the picture as a JPEG if it is a photo, and otherwise as a PNG.
func (s scene) file(d dataset.Drawing, r *rand.Rand) []byte {
	if !s.photo {
		return asPNG(s.picture(d, r))
	}
	return asJPEG(s.picture(d, r))
}

func asJPEG(picture image.Image) []byte {
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, nil); err != nil {
		panic(err)
	}
	return file.Bytes()
}

func asPNG(picture image.Image) []byte {
	var file bytes.Buffer
	if err := (&png.Encoder{CompressionLevel: png.NoCompression}).Encode(&file, picture); err != nil {
		panic(err)
	}
	return file.Bytes()
}

// likeness is the cosine of the angle between two images.
func likeness(a, b []uint8) float64 {
	var ab, aa, bb float64
	for i := range a {
		x, y := float64(a[i]), float64(b[i])
		ab, aa, bb = ab+x*y, aa+x*x, bb+y*y
	}
	return ab / math.Sqrt(aa*bb)
}
