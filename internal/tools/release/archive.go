package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"time"
)

type file struct {
	name string
	mode fs.FileMode
	data []byte
}

// readFiles returns the named files, and those under the named folders, all with one mode.
func readFiles(from fs.FS, mode fs.FileMode, names ...string) (files []file, err error) {
	for _, name := range names {
		err = errors.Join(err, fs.WalkDir(from, name, func(name string, entry fs.DirEntry, err error) error {
			if err != nil || entry.IsDir() {
				return err
			}
			data, err := fs.ReadFile(from, name)
			files = append(files, file{name, mode, data})
			return err
		}))
	}
	return files, err
}

// bundle is what one archive holds, in a folder of the archive's name.
type bundle struct {
	name  string
	zip   bool
	time  time.Time
	files []file
}

// pack returns the archive.
func (b bundle) pack() (name string, data []byte, err error) {
	name, write := b.name+".tar.gz", b.writeTar
	if b.zip {
		name, write = b.name+".zip", b.writeZip
	}
	var out bytes.Buffer
	err = write(&out)
	return name, out.Bytes(), err
}

func (b bundle) writeTar(out io.Writer) error {
	compressed := gzip.NewWriter(out)
	w := tar.NewWriter(compressed)
	for _, f := range b.files {
		if err := w.WriteHeader(&tar.Header{Name: b.name + "/" + f.name, Mode: int64(f.mode), Size: int64(len(f.data)), ModTime: b.time}); err != nil {
			return err
		}
		if _, err := w.Write(f.data); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), compressed.Close())
}

func (b bundle) writeZip(out io.Writer) error {
	w := zip.NewWriter(out)
	for _, f := range b.files {
		header := zip.FileHeader{Name: b.name + "/" + f.name, Method: zip.Deflate, Modified: b.time}
		header.SetMode(f.mode)
		entry, err := w.CreateHeader(&header)
		if err != nil {
			return err
		}
		if _, err := entry.Write(f.data); err != nil {
			return err
		}
	}
	return w.Close()
}
