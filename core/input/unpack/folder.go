package unpack

import (
	"io"
	"io/fs"
	"path/filepath"
	"strings"

	"example.com/polylab/core/input/classname"
	"example.com/polylab/core/input/userfile"
)

// Folder returns the files in and beneath a folder of some name. Links to files are followed, and links to folders are not.
func Folder(name string, folder fs.FS) []userfile.File {
	var members []userfile.File
	err := fs.WalkDir(folder, ".", func(path string, entry fs.DirEntry, err error) error {
		f := userfile.File{Name: filepath.Join(name, path), Member: true, Open: func() (io.ReadCloser, error) { return folder.Open(path) }}
		if err == nil && classname.Hidden(entry.Name()) && path != "." {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		var info fs.FileInfo
		if err == nil {
			info, err = fs.Stat(folder, path)
		}
		switch {
		case len(members) > maxMembers:
			return errTooMany()
		case err != nil:
			members = append(members, failed(f, err))
		case entry.IsDir() && strings.Count(path, "/") >= maxFolders:
			members = append(members, failed(f, errTooDeep()))
			return fs.SkipDir
		case info.Mode().IsRegular():
			f.Size = info.Size()
			members = append(members, f)
		}
		return nil
	})
	if err == nil && members == nil {
		err = errEmpty()
	}
	if err != nil {
		return []userfile.File{failed(userfile.File{Name: name}, err)}
	}
	return members
}
