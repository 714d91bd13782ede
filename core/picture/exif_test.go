package picture

import "testing"

func FuzzMetadata(f *testing.F) {
	const tiff = "MM\x00*\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00\x06\x00\x00"
	f.Add([]byte("\xff\xd8\xff\xe1\x00\x1eExif\x00\x00" + tiff + "\xff\xc2\x00\x0b\x08\x00\x01\x00\x01\x01\x01\x11\x00"))
	f.Add([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x00none1234\x00\x00\x00\x16eXIf" + tiff))
	f.Add([]byte("RIFF\x00\x00\x00\x00WEBPVP8X\x01\x00\x00\x00..EXIF\x16\x00\x00\x00" + tiff))
	f.Fuzz(func(t *testing.T, file []byte) {
		for _, format := range []string{"jpeg", "png", "webp"} {
			if o := orientationOf(exif(file, format)); o < 1 || o > 8 {
				t.Errorf("orientation %d", o)
			}
		}
		if size := jpegBytesPerPixel(file); !(size >= 0) {
			t.Errorf("%g bytes a pixel", size)
		}
	})
}
