package unpack

import (
	"archive/zip"
	"io"
	"time"

	"example.com/polylab/core/input/userfile"
)

// Zip returns an archive of some files, which is written as it is read. It does not compress them.
func Zip(name string, files []userfile.File) userfile.File {
	return userfile.File{Name: name, Open: func() (io.ReadCloser, error) {
		r, w := io.Pipe()
		go func() { w.CloseWithError(writeZip(w, files)) }()
		return r, nil
	}}
}

func writeZip(w io.Writer, files []userfile.File) error {
	archive := zip.NewWriter(w)
	for _, f := range files {
		if err := addMember(archive, f); err != nil {
			return f.Blame(err)
		}
	}
	return archive.Close()
}

func addMember(archive *zip.Writer, f userfile.File) error {
	contents, err := f.Open()
	if err != nil {
		return err
	}
	defer contents.Close()
	member, err := archive.CreateHeader(&zip.FileHeader{Name: f.Name, Modified: time.Now()})
	if err == nil {
		_, err = io.Copy(member, contents)
	}
	return err
}
