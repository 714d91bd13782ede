package picture

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	_ "image/gif" // The decoders register themselves with package image.
	_ "image/jpeg"
	_ "image/png"
	"io"
	"runtime"
	"strings"

	_ "golang.org/x/image/bmp"
	_ "golang.org/x/image/webp"

	"example.com/polylab/internal/fault"
)

// Limits on a picture. All but the first are checked from its header.
const (
	maxBytes  = 400_000_000
	maxPixels = 65_000_000
	maxSide   = 30_000
	// maxMemory bounds the decoder's buffers. It is what the command line has
	// to spare when its address space is capped at 2 GB.
	maxMemory = 550_000_000
)

// headBytes is how much of a file is kept, to look in for its size and its
// orientation. The rest streams through the decoder.
const headBytes = 16_000_000

// Is reports whether a file that starts with head is a picture. It needs 16
// bytes. HEIC, AVIF and TIFF count, so that [Read] can say what to do with them.
func Is(head []byte) bool {
	_, _, err := image.DecodeConfig(bytes.NewReader(head[:min(len(head), 16)]))
	return !errors.Is(err, image.ErrFormat) || unsupported(head)
}

func unsupported(head []byte) bool {
	return bytes.HasPrefix(head, []byte("II*\x00")) || bytes.HasPrefix(head, []byte("MM\x00*")) ||
		len(head) >= 8 && head[0] == 0 && string(head[4:8]) == "ftyp"
}

func decode(r io.Reader) (image.Image, orientation, error) {
	limited := &io.LimitedReader{R: r, N: maxBytes + 1}
	head, err := io.ReadAll(io.LimitReader(limited, headBytes))
	if err != nil {
		return nil, 0, err
	}
	header, format, err := image.DecodeConfig(bytes.NewReader(head))
	if err != nil {
		return nil, 0, undecodable(format, err)
	}
	if err := makeRoom(head, format, header); err != nil {
		return nil, 0, err
	}
	picture, _, err := image.Decode(io.MultiReader(bytes.NewReader(head), limited))
	if limited.N == 0 {
		return nil, 0, fault.Errorf("the picture's file is larger than the limit of %d MB", maxBytes/1_000_000)
	} else if err != nil {
		return nil, 0, undecodable(format, err)
	}
	if picture.Bounds().Empty() {
		return nil, 0, fault.Errorf("the picture has no pixels")
	}
	return picture, orientationOf(exif(head, format)), nil
}

func undecodable(format string, err error) error {
	switch {
	case errors.Is(err, image.ErrFormat):
		return fault.Errorf("only PNG, JPEG, GIF, WebP and BMP pictures can be read: save this one as PNG or JPEG")
	case errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF):
		return fault.Errorf("the %s picture is truncated: its last bytes are missing", strings.ToUpper(format))
	}
	return fault.Errorf("the %s picture is truncated, damaged or of a rare kind (%w)", strings.ToUpper(format), err)
}

// makeRoom refuses a picture that is past the limits, and frees memory for a large one.
func makeRoom(head []byte, format string, header image.Config) error {
	pixels := float64(header.Width) * float64(header.Height)
	if pixels > maxPixels || max(header.Width, header.Height) > maxSide {
		return fault.Errorf("the picture has %d×%d pixels, and the limit is %d megapixels and %d on a side",
			header.Width, header.Height, maxPixels/1_000_000, maxSide)
	}
	memory := pixels * bytesPerPixel(head, format, header.ColorModel)
	if memory > maxMemory {
		return fault.Errorf("the picture would take %.0f MB to unpack, and the limit is %d MB: save a smaller copy",
			memory/1e6, maxMemory/1_000_000)
	}
	if memory > maxMemory/10 {
		runtime.GC() // or the previous picture may still hold its memory
	}
	return nil
}

// bytesPerPixel bounds what the decoder allocates.
func bytesPerPixel(file []byte, format string, model color.Model) float64 {
	switch format {
	case "jpeg":
		return jpegBytesPerPixel(file)
	case "png":
		const interlaceFlag = 28
		size := 4.0
		if deep(model) {
			size = 8
		}
		if file[interlaceFlag] != 0 { // the passes are decoded apart, then merged
			size *= 2
		}
		return size
	case "webp": // a palette or an alpha plane is decoded apart
		return 8
	}
	return 4
}

// jpegBytesPerPixel reads the frame header. The decoder keeps a byte for each
// sample, four more if the file is progressive, and may convert to RGBA.
func jpegBytesPerPixel(file []byte) float64 {
	const baseline, progressive = 0xc0, 0xc2
	for marker, body := range jpegSegments(file) {
		if marker < baseline || marker > progressive {
			continue
		}
		samples, most := 0.0, 1.0
		for i := 7; i < len(body); i += 3 {
			n := float64(body[i]>>4) * float64(body[i]&15)
			samples, most = samples+n, max(most, n)
		}
		if marker == progressive {
			return 5 * samples / most
		}
		return samples/most + 4
	}
	return 24
}

// deep reports whether a colour model has 16 bits a channel.
func deep(model color.Model) bool {
	return model == color.Gray16Model || model == color.RGBA64Model || model == color.NRGBA64Model
}
