package imageset

import (
	"bufio"
	"encoding/json"
	"errors"
	"io"
	"math"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/lazy"
)

// maxPoints is the most points that one drawing can have.
const maxPoints = 100_000

func (c *collector) readStrokes(f userfile.File) error {
	if err := c.expectLines(f, len(`{"strokes":[[[0,0]]]}`)); err != nil {
		return err
	}
	err := f.Read(func(r *bufio.Reader) error {
		for lines := sheet.NewLines(r); ; {
			line, err := lines.Next()
			if errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			line = strings.TrimSpace(line)
			title := c.next() == 0 && !strings.ContainsAny(line, "{[")
			if title || remark().MatchString(line) {
				continue
			}
			label, image, err := readDrawing(strings.TrimSuffix(line, ","))
			array := c.next() == 0 && strings.HasPrefix(line, "[") // a fault of the file, not of a drawing
			if err != nil && !array {
				c.skip(fault.Errorf("line %d: %w", lines.Number, err))
				continue
			}
			if err == nil {
				c.addImage(image)
				err = c.add(label)
			}
			if err != nil {
				return fault.Errorf("line %d: %w", lines.Number, err)
			}
			if err := c.report(); err != nil {
				return err
			}
		}
	})
	if err == nil && c.next() == 0 {
		err = fault.Errorf("the file has no drawings")
	}
	return err
}

// remark matches an empty line, a comment or a code fence.
var remark = lazy.Regexp("^($|//|#|```)")

// readDrawing reads one line of a strokes file.
func readDrawing(line string) (label string, image []uint8, err error) {
	if strings.HasPrefix(line, "[") {
		return "", nil, fault.Errorf("this is a JSON array; write each drawing as an object on a line of its own")
	}
	var record struct {
		Label   json.RawMessage
		Strokes [][][]json.Number
		// Quick, Draw! has these in their place.
		Word    json.RawMessage
		Drawing [][][]json.Number
	}
	var syntax *json.SyntaxError
	err = json.Unmarshal([]byte(line), &record)
	if record.Strokes == nil {
		record.Strokes = toPoints(record.Drawing)
	}
	if record.Label == nil {
		record.Label = record.Word
	}
	if errors.As(err, &syntax) {
		return "", nil, fault.Errorf("the JSON is broken at character %d: %w", syntax.Offset, err)
	} else if err != nil || record.Strokes == nil {
		return "", nil, fault.Errorf(`a drawing needs "strokes": a list of strokes, each a list of points [x, y]`)
	}
	if json.Unmarshal(record.Label, &label) != nil {
		label = string(record.Label) // a number, or nothing
		if strings.ContainsAny(label, "[{") {
			return "", nil, fault.Errorf("the label must be a number or a text")
		}
	}
	drawing, err := toDrawing(record.Strokes)
	if err != nil {
		return "", nil, err
	}
	image, ok := drawing.Image()
	if !ok {
		return "", nil, fault.Errorf("the drawing has no points")
	}
	return label, image, nil
}

// toPoints turns strokes of the form [xs, ys] or [xs, ys, times] into lists of points. It returns nil for any other.
func toPoints(drawing [][][]json.Number) (strokes [][][]json.Number) {
	for _, axes := range drawing {
		if len(axes) < 2 || len(axes) > 3 || len(axes[0]) != len(axes[1]) {
			return nil
		}
		points := make([][]json.Number, len(axes[0]))
		for p := range points {
			points[p] = []json.Number{axes[0][p], axes[1][p]}
		}
		strokes = append(strokes, points)
	}
	return strokes
}

// toDrawing checks the points. A third value, such as a time, is passed over.
func toDrawing(strokes [][][]json.Number) (dataset.Drawing, error) {
	drawing, points := make(dataset.Drawing, len(strokes)), 0
	for s, stroke := range strokes {
		if points += len(stroke); points > maxPoints {
			return nil, fault.Errorf("the drawing has more points than the limit of %d", maxPoints)
		}
		drawing[s] = make([][2]float64, len(stroke))
		for p, point := range stroke {
			ok := len(point) == 2 || len(point) == 3
			for axis := 0; ok && axis < 2; axis++ {
				value, err := point[axis].Float64()
				drawing[s][p][axis], ok = value, err == nil && math.Abs(value) <= sheet.MaxSize
			}
			if !ok {
				return nil, fault.Errorf("point %d of stroke %d is not two numbers [x, y] below %g", p+1, s+1, sheet.MaxSize)
			}
		}
	}
	return drawing, nil
}
