package unpack

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
)

// The words by which Keras, MedMNIST, scikit-learn and numpy.savez tell images from their labels.
var (
	imageWord = regexp.MustCompile(`(^|[^a-z])(x|images?|imgs?|data|features|arr_0)([^a-z]|$)|x\.npy$`)
	labelWord = regexp.MustCompile(`(^|[^a-z])(y|labels?|targets?|arr_1)([^a-z]|$)|y\.npy$`)
)

// setOf returns what an array's name says besides its role, such as the "train" of x_train and y_train.
func setOf(f userfile.File, role *regexp.Regexp) (set string, found bool) {
	folder, name := filepath.Split(strings.ToLower(f.Name))
	rest := strings.TrimSuffix(role.ReplaceAllString(name, ""), "npy")
	return folder + strings.Trim(rest, "._- "), role.MatchString(name)
}

// convertArrays replaces NumPy files by IDX files, and names labels after their images.
func convertArrays(files []userfile.File) []userfile.File {
	images, labels := map[string]string{}, []int(nil)
	for i, f := range files {
		if !startsWith(f, "\x93NUMPY") {
			continue
		}
		a, err := openArray(f)
		if err == nil {
			if l, ok := a.layout(); ok {
				set, _ := setOf(f, imageWord)
				images[set] = f.Name
				files[i], err = a.images(l)
			} else {
				files[i], err = a.labels()
				labels = append(labels, i)
			}
		}
		if err != nil {
			files[i] = failed(f, err)
		}
	}
	for _, i := range labels {
		if set, named := setOf(files[i], labelWord); named && images[set] != "" {
			files[i].Name = images[set] + " labels"
		}
	}
	return files
}

// layout says how an array holds images. Colour c of pixel p is at p·step + c·plane.
type layout struct{ count, height, width, colours, step, plane int }

func (a array) layout() (l layout, ok bool) {
	s := a.shape
	isColour := func(n int) bool { return n == 1 || n == 3 || n == 4 }
	_, named := setOf(a.file, labelWord)
	switch side := int(math.Sqrt(float64(a.rowLength()))); {
	case len(s) == 2 && named && s[1] <= dataset.MaxClasses: // one-hot
	case len(s) == 2 && s[0] == dataset.Side && s[1] == dataset.Side:
		l = layout{1, s[0], s[1], 1, 1, 0}
	case len(s) == 2 && side*side == s[1]:
		l = layout{s[0], side, side, 1, 1, 0}
	case len(s) == 3:
		l = layout{s[0], s[1], s[2], 1, 1, 0}
	case len(s) == 4 && isColour(s[3]):
		l = layout{s[0], s[1], s[2], s[3], s[3], 1}
	case len(s) == 4 && isColour(s[1]):
		l = layout{s[0], s[2], s[3], s[1], 1, s[2] * s[3]}
	}
	return l, min(l.height, l.width) >= dataset.MinScanSide
}

// errSettled ends a search whose outcome no later value can change.
var errSettled = errors.New("settled")

// greys returns the values of black and white.
func (a array) greys(l layout) (black, white float64, err error) {
	err = a.eachRow(func(row []float64) error {
		black, white = min(black, slices.Min(row)), max(white, slices.Max(row))
		if a.bytes && white > 16 {
			return errSettled
		}
		return nil
	})
	switch {
	case errors.Is(err, errSettled):
		return 0, 255, nil
	case math.IsNaN(white-black) || math.IsInf(white-black, 0):
		err = fault.Errorf("the array has values that are not finite numbers")
	case black < -0.001 || white > 256: // standardized, or of 16 bits
	case white <= 1.001:
		white = 1
	case white != 16 || l.width != 8: // but for the optical digits
		white = 255
	}
	return black, white, err
}

// images returns an IDX file that converts the array as it is read.
func (a array) images(l layout) (userfile.File, error) {
	black, white, err := a.greys(l)
	header := idxHeader(l.count, l.height, l.width)
	write := func(out *bufio.Writer) error {
		_, _ = out.Write(header) // Flush reports it
		if a.bytes && white == 255 && l.colours == 1 {
			return a.eachStored(func(pixels []byte) error {
				_, err := out.Write(pixels)
				return err
			})
		}
		pixels := make([]byte, a.rowLength()/l.colours)
		return a.eachRow(func(row []float64) error {
			for p := range pixels {
				v := row[p*l.step]
				if l.colours >= 3 {
					v = 0.299*v + 0.587*row[p*l.step+l.plane] + 0.114*row[p*l.step+2*l.plane]
				}
				pixels[p] = uint8(min(255, (v-black)*255/(white-black)+0.5))
			}
			_, err := out.Write(pixels)
			return err
		})
	}
	f := a.file
	f.Size = int64(len(header) + l.count*l.height*l.width)
	f.Open = func() (io.ReadCloser, error) {
		r, w := io.Pipe()
		go func() {
			out := bufio.NewWriterSize(w, 64<<10)
			err := write(out)
			if err == nil {
				err = out.Flush()
			}
			w.CloseWithError(err)
		}()
		return r, nil
	}
	return f, err
}

// labels returns an IDX file of an array of class numbers, or of one-hot rows.
func (a array) labels() (userfile.File, error) {
	if len(a.shape) > 2 || a.rowLength() > dataset.MaxClasses {
		return a.file, a.errShape()
	}
	idx := idxHeader(a.shape[0])
	err := a.eachRow(func(row []float64) error {
		label := row[0]
		if len(row) > 1 {
			label = float64(dataset.OneHot(row))
		}
		switch {
		case len(row) > 1 && label < 0:
			return a.errShape()
		case label < 0 || label >= dataset.MaxClasses || label != math.Trunc(label):
			return fault.Errorf("the label %g is not a whole number from 0 to %d", label, dataset.MaxClasses-1)
		}
		idx = append(idx, uint8(label))
		return nil
	})
	f := userfile.InMemory(a.file.Name, idx)
	f.Member = a.file.Member
	return f, err
}

func idxHeader(shape ...int) []byte {
	header := []byte{0, 0, 8, byte(len(shape))}
	for _, n := range shape {
		header = binary.BigEndian.AppendUint32(header, uint32(n))
	}
	return header
}
