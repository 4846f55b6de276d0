package main

import (
	"archive/tar"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"

	"github.com/kishi/kishi/internal/baduk/gogame"
	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// multiply writes an archive in which each game comes so many times, each a move shorter than the last.
func multiply(games, path string, times int) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	packed, _ := gzip.NewWriterLevel(file, gzip.BestSpeed) // the level is valid
	archive := tar.NewWriter(packed)
	for found, unread := range (record.Reader{Games: []game.Game{gogame.Game{}}}).Walk(nil, games) {
		if unread != nil {
			continue
		}
		nodes := found.MainPath()
		for cut := range min(times, len(nodes)) {
			nodes[len(nodes)-1-cut].Children = nil
			text := found.SGF()
			name := fmt.Sprint(cut, "/", found.File.Path)
			headerErr := archive.WriteHeader(&tar.Header{Name: name, Size: int64(len(text))})
			_, textErr := io.WriteString(archive, text)
			err = cmp.Or(err, headerErr, textErr)
		}
	}
	return errors.Join(err, archive.Close(), packed.Close(), file.Close())
}
