package imageset

import (
	"bufio"
	"slices"
	"strconv"
	"strings"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/lazy"
)

// readIDX checks the whole file before it makes room for what the header promises.
func (c *collector) readIDX(f userfile.File) error {
	scan := func(use func(dataset.Stack) error) error {
		return f.Read(func(r *bufio.Reader) error { return dataset.ScanIDXImages(r, use) })
	}
	var (
		count  int
		draw   sampler
		sample dataset.Set
	)
	if err := scan(func(one dataset.Stack) error {
		if count == 0 {
			count, draw = one.Count, newSampler(one.Count)
		}
		if one.Width == dataset.Side && one.Height == dataset.Side && draw.takes() {
			sample.Images = append(sample.Images, one.Pixels...)
		}
		return nil
	}); err != nil {
		return err
	}
	c.expect(count)
	c.inking = findInking(sample)
	return scan(func(one dataset.Stack) error {
		if err := c.addRaster(one.Pixels, one.Width, one.Height); err != nil {
			c.skip(fault.Errorf("image %d: %w", c.next(), err))
		}
		return c.report()
	})
}

// label gives the part's images the labels of an IDX file.
func (p *Part) label(f userfile.File) error {
	return f.Read(func(r *bufio.Reader) error {
		read := dataset.ReadIDXLabels
		if head, _ := r.Peek(4); string(head) == dataset.QMNISTMagic {
			read = dataset.ReadQMNISTLabels
		}
		numbers, err := read(r)
		if err != nil {
			return err
		}
		if images := p.count + len(p.gaps); len(numbers) != images {
			return fault.Errorf("it has %d labels, but %s has %d images", len(numbers), p.File.Name, images)
		}
		var labels labeller
		for i := range p.count {
			if err := labels.add(strconv.Itoa(int(numbers[p.Index(i)]))); err != nil {
				return err
			}
		}
		p.Set = labels.apply(p.Set.Images)
		return nil
	})
}

var (
	labelWords = lazy.Regexp(`labels?|idx1`)
	idxWords   = lazy.Regexp(`images?|labels?|idx2-int|idx[13]?|ubyte|\.gz$|[-_. ]`)
)

// Paired reports whether labels is the usual name for the labels of images, as
// train-labels-idx1-ubyte is for train-images.idx3-ubyte.gz.
func Paired(images, labels string) bool {
	images, labels = strings.ToLower(images), strings.ToLower(labels)
	return len(labelWords().FindAllString(labels, -1)) > len(labelWords().FindAllString(images, -1)) &&
		idxWords().ReplaceAllString(images, "") == idxWords().ReplaceAllString(labels, "")
}

// pair returns each file's labels, or nil, and which files of labels are spare:
// given with nothing that they could label.
func pair(files []userfile.File, kinds []Kind, options Options) (labels []*userfile.File, spare []bool) {
	labels, spare = make([]*userfile.File, len(files)), make([]bool, len(files))
	var images []int
	var given []userfile.File
	for i, kind := range kinds {
		labels[i] = options.Labels
		switch kind {
		case IDX:
			images = append(images, i)
		case Labels:
			given = append(given, files[i])
			spare[i] = !slices.ContainsFunc(kinds, func(k Kind) bool { return k != Labels })
		}
	}
	candidates := slices.Concat(given, options.Beside)
	for _, i := range images {
		named := slices.IndexFunc(candidates, func(f userfile.File) bool { return Paired(files[i].Name, f.Name) })
		switch {
		case options.Labels != nil:
		case named >= 0:
			labels[i] = &candidates[named]
		case len(images) == 1 && len(given) == 1 && !usualName().MatchString(files[i].Name+"\n"+given[0].Name):
			labels[i] = &given[0]
		}
	}
	return labels, spare
}

// usualName matches two names that both follow the convention: if they are
// not Paired, they belong to different sets.
var usualName = lazy.Regexp(`(?i)images.idx3-ubyte(\.gz)?\n.*labels.idx1-ubyte(\.gz)?$`)
