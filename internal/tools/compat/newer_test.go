package compat

import (
	"bytes"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/baduk/study/joseki"
	"github.com/kishi/kishi/internal/system/store"
	wudaobook "github.com/kishi/kishi/internal/wudao/opening"
)

func command(line string) func() error {
	return func() error { return failure(try(line)) }
}

func failure[T any](_ T, err error) error { return err }

func TestANewerVersionIsRefusedAndLeftAlone(t *testing.T) {
	const jsonOne, jsonNine = `"version":1`, `"version":9`
	// SQLite's header has the encoding, which is 1, and then the version.
	const sqlite = "\x00\x00\x00\x01\x00\x00\x00"
	addToLibrary := command("go library add records/go.sgf")
	trainGuide := command("go train-solver records/go.sgf --network guide.weights -o guide.weights")
	trainWudao := command("wudao train --network wudao.network -o wudao.network")
	review := func() error { return failure(reviewAgain()) }
	for _, c := range []struct {
		file, old, new string
		open           func() error
	}{
		{"data/games.db", sqlite + "\x02", sqlite + "\x09", command("serve --no-open --addr 127.0.0.1:0")},
		{"data/library/library.db", sqlite + "\x01\x00\x00\x00\x00", sqlite + "\x09\x00\x00\x00\x00", addToLibrary},
		{"data/engines.json", `"version": 1`, jsonNine, command(resumeMatch)},
		{"data/access-token", "token 1", "token 9", func() error { return failure(store.AccessToken("data")) }},
		{"patterns.book", "book\n\x01", "book\n\x09", command("go patterns patterns.book")},
		{"guide.weights", "guide 1", "guide 9", trainGuide},
		{"joseki.stats", "joseki 1", "joseki 9", func() error { return failure(joseki.Decode(read("joseki.stats"))) }},
		{"minishogi.network", "network\n\x01", "network\n\x09", command(resumeSelfPlay)},
		{"minishogi-book.txt", "book 1", "book 9", command("minishogi book -o minishogi-book.txt")},
		{"wudao.network", "evaluation 1", "evaluation 9", trainWudao},
		{"wudao.book", "book 1", "book 9", func() error { return failure(wudaobook.Decode(read("wudao.book"))) }},
		{"certificate/lemmas-000001-2.bin", "lemmas 1", "lemmas 9", command("wudao check certificate")},
		{"certificate/lemmas-000001-2.bin", "lemmas 1", "lemmas 9", command(resumeProof)},
		{"match/journal-1-of-2.jsonl", jsonOne, jsonNine, command(resumeMatch)},
		{"selfplay/journal-1-of-1.jsonl", `"format":1`, `"format":9`, command("minishogi train selfplay -o new")},
		{"training.checkpoint", "checkpoint 1", "checkpoint 9", command(resumeTraining)},
		{"review/.kishi-review/game-72222f382265d034ee1ecba935b01180.json", jsonOne, jsonNine, review},
		{"review/.kishi-review/file-b867a741878285fb088d99464cadc74b.json", jsonOne, jsonNine, review},
	} {
		t.Run(c.file, func(t *testing.T) {
			folder, _, _ := strings.Cut(c.file, "/")
			enter(t, folder, "records/go")
			data := read(c.file)
			at := bytes.Index(data, []byte(c.old))
			must(0, os.WriteFile(c.file, slices.Concat(data[:at], []byte(c.new), data[at+len(c.old):]), 0o600))
			before := files(".")
			want(t, c.open(), "version 9, from a newer Kishi")
			after := files(".")
			for name, text := range before {
				if after[name] != text {
					t.Errorf("%s was changed", name)
				}
			}
		})
	}
}
