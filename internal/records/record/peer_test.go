package record_test

import (
	"testing"

	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/testenv"
)

func checkSabaki(t *testing.T, files map[string][]byte) {
	saved := map[string][]byte{}
	for name, file := range files {
		data, _, err := record.Encode(".sgf", readAll(t, file)...)
		if err != nil {
			t.Fatal(err)
		}
		saved[name] = data
	}
	testenv.CheckSabaki(t, saved)
}

func TestSabakiReadsWhatWeWrite(t *testing.T) {
	t.Run("fixtures", func(t *testing.T) { checkSabaki(t, fixtures(t)) })
	t.Run("files in the wild", func(t *testing.T) {
		files := map[string][]byte{}
		for _, row := range wildRows(t) {
			files[row[0]] = readWild(t, row[0])
		}
		checkSabaki(t, files)
	})
}
