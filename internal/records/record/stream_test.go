package record_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/records/source"
	"github.com/kishi/kishi/kifu"
)

func transcript(games iter.Seq2[*record.Record, error]) (lines []string) {
	for r, err := range games {
		if err != nil {
			lines = append(lines, err.Error())
		} else {
			lines = append(lines, fmt.Sprint(r.SGF(), r.Warnings))
		}
	}
	return lines
}

func inPieces(text string, head int) source.File {
	return source.File{Data: []byte(text[:head]), Rest: iotest.HalfReader(strings.NewReader(text[head:]))}
}

func TestPiecesReadAsTheWholeFile(t *testing.T) {
	parts := []string{
		"(;GM[1]SZ[9];B[ee];W[cc])",
		"(;FF[4]CA[UTF-8]PB[本因坊秀策]\n;B[pd]\n(;W[dd])\n(;W[dp]))",
		"(;GM[1]C[as in \\](;GM[1\\])(;GM[1\\]) :-) \\\\];B[aa])",
		"(;GM[1];B[aa](;GN[one]W[bb])(;GN[another]W[cc]))",
		"(;GM[1]C[a [bracket] left (bare];B[aa])",
		"(;GM[1]\nSZ[99];B[aa])",
		"(;GM[1];B[aa]\n;W)",
		"(;AB[aa]AW[bb])",
		"Sent from my goban :-)",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		text := parts[1]
		for range 12 {
			text += []string{"", "\n", "\r\n"}[random.IntN(3)] + parts[random.IntN(len(parts))]
		}
		head := 40 + random.IntN(60) // as long as any run of variations
		got, want := transcript(reader.ReadFile(inPieces(text, head))), transcript(reader.Read([]byte(text)))
		if !slices.Equal(got, want) {
			t.Fatalf("%q in pieces of %d:\ngot  %q\nwant %q", text, head, got, want)
		}
	}
}

func TestACollectionMayPassTheLimitOfAFile(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads 200 MB")
	}
	game := "(;GM[1]C[" + strings.Repeat("x", 1<<20) + "];B[aa])\n"
	count := record.MaxSize>>20 + 2
	for name, first := range map[string]string{"sound": "(;GM[1];B[aa])\n", "unclosed": "(;GM[1];B[aa]\n"} {
		games := 0
		for found, err := range reader.Walk(strings.NewReader(first+strings.Repeat(game, count)), source.Stdin) {
			games++
			if err != nil || found.Number != games || found.Length() != 1 {
				t.Fatalf("%s, game %d: %v", name, games, err)
			}
		}
		if games != count+1 {
			t.Errorf("%s: read %d games of %d", name, games, count+1)
		}
	}
	endless := source.File{Data: []byte("(;GM[1]C["), Rest: rand.NewChaCha8([32]byte{})}
	if got := transcript(reader.ReadFile(endless)); len(got) != 1 || !strings.Contains(got[0], "limit of 64 MB") {
		t.Errorf("an endless game gave %.200q", got)
	}
}

func TestAnUnclosedGameDoesNotMakeOnePieceOfTheRest(t *testing.T) {
	text := "(;GM[1];B[aa]\n" + strings.Repeat("(;GM[1];B[bb](;W[cc])(;W[dd]))\n", 20) +
		"(;GM[1]PB[Jos\xe9 Garc\xeda];B[ee])"
	var encodings []string
	for r, err := range reader.ReadFile(inPieces(text, 50)) {
		if err != nil {
			t.Fatal(err)
		}
		encodings = append(encodings, r.Encoding)
	}
	// Each piece is decoded by itself.
	if len(encodings) != 22 || encodings[10] != "ASCII" || encodings[21] != "Latin-1" {
		t.Errorf("got %q", encodings)
	}
}

func TestGamesBeforeAFailedReadAreKept(t *testing.T) {
	file := inPieces("(;GM[1];B[aa])(;GM[1];B[bb])(;GM[1];B[c", 30)
	file.Rest = io.MultiReader(file.Rest, iotest.ErrReader(errors.New("unplugged")))
	if got := transcript(reader.ReadFile(file)); len(got) != 3 || got[2] != "unplugged" {
		t.Errorf("got %q", got)
	}
}

func TestWriterAgreesWithEncode(t *testing.T) {
	if record.MaxNodes != kifu.MaxNodes {
		t.Error("the writer's limit is not the reader's")
	}
	games := readAll(t, []byte("position startpos moves 1e1d\nposition startpos moves 2e3d 4a3b\n"))
	for _, extension := range record.Writable(games[0].Game) {
		var out bytes.Buffer
		w := record.NewWriter(&out, extension)
		err := errors.Join(w.Add(games[0]), w.Add(games[1]))
		warnings, closeErr := w.Close()
		want, wantWarnings, _ := record.Encode(extension, games...)
		if err != nil || closeErr != nil || !bytes.Equal(out.Bytes(), want) || !slices.Equal(warnings, wantWarnings) {
			t.Errorf("%s: %v, %v, %q, %q", extension, err, closeErr, warnings, &out)
		}
	}
}

func TestAFileOfSeveralBatchesReadsBack(t *testing.T) {
	if testing.Short() {
		t.Skip("it writes 50,000 moves in each format")
	}
	const games, plies = 5_000, 10
	r := read(t, "position startpos moves 2e3d 4a3b 3d2e 3b4a 1e1d 5a5b 1d1c 5b5c 4e4d 2a2b")
	for _, extension := range []string{".kifu", ".kif", ".ki2", ".ki2u", ".csa", ".msk", ".usi"} {
		var out bytes.Buffer
		w := record.NewWriter(&out, extension)
		for range games {
			if err := w.Add(r); err != nil {
				t.Fatal(err)
			}
		}
		early := out.Len()
		if _, err := w.Close(); err != nil || early == 0 || early == out.Len() {
			t.Fatalf("%s: %d of %d bytes were written early, %v", extension, early, out.Len(), err)
		}
		back := readAll(t, out.Bytes())
		differs := func(got *record.Record) bool { return got.Length() != plies || len(got.Warnings) > 0 }
		if first := slices.IndexFunc(back, differs); len(back) != games || first >= 0 {
			t.Errorf("%s: %d games were read back, and game %d differs", extension, len(back), first)
		}
	}
}
