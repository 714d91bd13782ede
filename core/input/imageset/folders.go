package imageset

import (
	"bufio"
	"path/filepath"
	"slices"
	"strings"

	"example.com/polylab/core/input/classname"
	"example.com/polylab/core/input/userfile"
	"example.com/polylab/core/picture"
)

// folderClasses returns the class that each picture has from its folder, or "".
// The folders that hold every picture name no class, and nor does a single one.
func folderClasses(files []userfile.File, kinds []Kind) []string {
	paths := map[int][]string{}
	var shared []string
	for i, f := range files {
		if !f.Member || kinds[i] != Picture {
			continue
		}
		path := strings.Split(filepath.ToSlash(f.Name), "/")
		path = path[:len(path)-1]
		if len(paths) == 0 {
			shared = path
		}
		for len(shared) > len(path) || !slices.Equal(shared, path[:len(shared)]) {
			shared = shared[:len(shared)-1]
		}
		paths[i] = path
	}
	classes := make([]string, len(files))
	for i, path := range paths {
		classes[i] = classname.InPath(path[len(shared):]...)
	}
	return classes
}

// labelAll gives every image of the part one class.
func (p *Part) labelAll(class string) error {
	var labels labeller
	for range p.Set.Len() {
		if err := labels.add(class); err != nil {
			return err
		}
	}
	p.Set, p.class = labels.apply(p.Set.Images), class
	return nil
}

// source names the file, or for a picture that a folder labels, what holds that folder.
func (p Part) source() string {
	name := filepath.ToSlash(p.File.Name)
	if at := strings.LastIndex(name, "/"+p.class+"/"); p.class != "" && at > 0 {
		name = name[:at]
	} else if p.class != "" {
		name = p.class
	}
	return filepath.Base(name)
}

// Photographs reports whether most of the pictures that folders label are not
// ink on paper, so that a model should learn them with [Options.Greys].
func Photographs(files []userfile.File) bool {
	const voters = 25
	kinds := make([]Kind, len(files))
	for i, f := range files {
		if f.Member {
			kinds[i], _ = Recognize(f) // reading it reports a fault
		}
	}
	var labelled []userfile.File
	for i, class := range folderClasses(files, kinds) {
		if class != "" {
			labelled = append(labelled, files[i])
		}
	}
	slices.SortFunc(labelled, func(a, b userfile.File) int { return strings.Compare(a.Name, b.Name) })
	votes, n := map[bool]int{}, min(voters, len(labelled))
	for k := range n {
		_ = labelled[k*len(labelled)/n].Read(func(r *bufio.Reader) error {
			ink, err := picture.IsInk(r)
			if err == nil {
				votes[ink]++
			}
			return err
		})
	}
	return votes[false] > votes[true]
}

func (p *Part) readGreys(transpose bool) error {
	return p.File.Read(func(r *bufio.Reader) error {
		pixels, err := picture.ReadGreys(r)
		if err != nil {
			return err
		}
		if transpose {
			Transpose(pixels)
		}
		p.Set.Images, p.first, p.count = pixels, pixels, 1
		return nil
	})
}
