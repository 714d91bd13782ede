package imageset

import (
	"slices"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/sheet"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/picture"
	"example.com/polylab/internal/fault"
)

// streamBatch is the number of images that Options.Stream gets at a time.
const streamBatch = 1000

// collector keeps the images of one file, or streams them.
type collector struct {
	Options
	labeller
	images          []uint8
	count, expected int
	inking          inking
	first           []uint8 // the first image, before its inking
	gaps            []int   // the indices of the images that could not be read
	faults          []error // of the first of them
}

// mostFaults is the number of a file's bad images that are named one by one.
const mostFaults = 10

// next returns the index in the file of the image that is being read.
func (c *collector) next() int { return c.count + len(c.gaps) }

// skip passes over an image that cannot be read.
func (c *collector) skip(err error) {
	if c.gaps = append(c.gaps, c.next()); len(c.faults) < mostFaults {
		c.faults = append(c.faults, err)
	}
}

// skipped returns what was wrong with the images that were passed over.
func (c *collector) skipped(f userfile.File) (faults []error) {
	for _, err := range c.faults {
		faults = append(faults, f.Blame(err))
	}
	if len(c.gaps) > len(c.faults) {
		faults = append(faults, f.Blame(fault.Errorf("in all, %d of its %d images cannot be read", len(c.gaps), c.next())))
	}
	return faults
}

// expect makes room for about n images.
func (c *collector) expect(n int) {
	if c.expected = n; c.Stream != nil {
		n = min(n, streamBatch)
	}
	c.images = make([]uint8, 0, n*dataset.Pixels)
}

// expectLines makes room for a text file that has one image on a line, each of
// at least lineBytes.
func (c *collector) expectLines(f userfile.File, lineBytes int) error {
	const most = dataset.MaxImages + 1 // with a header
	count, err := sheet.CountLines(f, lineBytes, most)
	if err != nil {
		return err
	}
	if count > most {
		return fault.Errorf("the file has more images than the limit of %d", dataset.MaxImages)
	}
	c.expect(count)
	return nil
}

func (c *collector) addImage(image []uint8) {
	c.images = append(c.images, image...)
	image = c.images[len(c.images)-dataset.Pixels:]
	if c.Transpose {
		Transpose(image)
	}
	if c.count == 0 {
		c.first = slices.Clone(image)
	}
	c.inking.apply(image)
	if c.count++; c.count%streamBatch == 0 {
		c.flush()
	}
}

// addRaster adds a 28×28 image in its own frame, and any other as a picture.
func (c *collector) addRaster(pixels []uint8, width, height int) (err error) {
	if width != dataset.Side || height != dataset.Side {
		pixels, err = picture.Normalize(pixels, width, height)
	}
	if err == nil {
		c.addImage(pixels)
	}
	return err
}

// report tells the progress once for each batch of images.
func (c *collector) report() error {
	if c.next()%streamBatch != 0 {
		return nil
	}
	return c.Progress.Tell(float64(c.next()) / float64(max(c.next(), c.expected, 1)))
}

func (c *collector) flush() {
	if c.Stream != nil && len(c.images) > 0 {
		c.Stream(c.images, c.inking.tones)
		c.images = c.images[:0]
	}
}

// Transpose swaps the rows and columns of each image, in place.
func Transpose(images []uint8) {
	const side = dataset.Side
	for image := range slices.Chunk(images, dataset.Pixels) {
		for y := range side {
			for x := range y {
				image[y*side+x], image[x*side+y] = image[x*side+y], image[y*side+x]
			}
		}
	}
}
