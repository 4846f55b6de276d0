package compat

import (
	"bytes"
	"cmp"
	"context"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/papers"
	"github.com/kishi/kishi/internal/play/player"
	"github.com/kishi/kishi/internal/play/review"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/tools/librarytest"
	"github.com/kishi/kishi/internal/wudao/checker"
	"github.com/kishi/kishi/internal/wudao/eval"
)

const (
	resumeMatch    = "match --game wudao --engine level1 --engine level2 --games 4 --sprt 0,5 -o match --json"
	resumeSelfPlay = "minishogi selfplay --games 3 --nodes 50 --network minishogi.network -o selfplay --json"
	resumeProof    = "wudao prove --size 3 --first b1 --memory 1 --threads 1 -o certificate --json"
	resumeTraining = "wudao train --rounds 3 --threads 1 -o training --json"
)

func TestMatch(t *testing.T) {
	enter(t, "match")
	var then, now map[string]any
	must(0, json.Unmarshal(read("match/summary.json"), &then))
	must(0, json.Unmarshal([]byte(must(try("match --merge -o match --json"))), &now))
	for field, value := range then {
		if !slices.Contains([]string{"engines", "pairings"}, field) && !reflect.DeepEqual(now[field], value) {
			t.Errorf("%s was %v, and is %v", field, value, now[field])
		}
	}
	first := read("match/games/000001.wudao")
	run(t, resumeMatch, "resuming with 2 of 4", `"games":4,"planned":4,"complete":true`)
	want(t, string(read("match/games/000001.wudao")), string(first))
}

func TestSelfPlay(t *testing.T) {
	enter(t, "selfplay", "minishogi.network")
	run(t, strings.Replace(resumeSelfPlay, "3", "2", 1), `"games":2,"positions":26,"black_wins":1,"white_wins":1`)
	run(t, "minishogi train selfplay --epochs 1 -o new --json", `"positions":2,"validation_positions":15`)
	run(t, resumeSelfPlay, "resuming with 2 of 3", `"games":3`)
}

func TestCertificate(t *testing.T) {
	enter(t, "certificate")
	want(t, must(checker.Verify("certificate", checker.Observer{})), "Size:3 Lemmas:17 Replies:81")
	run(t, resumeProof, `"complete":true`)
	run(t, "wudao check certificate", "Black wins with b1")

	// The new lemmas rest on the stored ones, and do not repeat them.
	must(0, os.Remove("certificate/lemmas-000001-2.bin"))
	want(t, failure(try("wudao check certificate")), "no earlier lemma proves")
}

func TestComposing(t *testing.T) {
	enter(t, "compose", "problems")
	run(t, "go compose --count 1 --journal compose -o again.sgf", "resuming with 1 of")
	want(t, string(read("again.sgf")), string(read("problems.sgf")))
}

func TestTrainingCheckpoint(t *testing.T) {
	enter(t, "training")
	run(t, resumeTraining, "resuming with 2 of 3 rounds", `"rounds":3`)
	must(0, os.RemoveAll("data")) // it has the receipt
	if left := files("."); len(left) != 1 || must(eval.Load("training")).Rows[0][1] == 0 {
		t.Errorf("the folder has %v", slices.Collect(maps.Keys(left)))
	}
}

// Each journal must give the figures that it gave when it was made.
func TestExperiments(t *testing.T) {
	enter(t, "experiments")
	figures := func(name string) (ours []string) {
		table := bytes.TrimPrefix(read("experiments/"+name+"-figures.csv"), []byte("\ufeff"))
		for _, row := range must(csv.NewReader(bytes.NewReader(table)).ReadAll())[1:] {
			value, _ := strconv.ParseFloat(row[2], 64)
			ours = append(ours, fmt.Sprintf("<%.4g>", value))
		}
		return ours
	}
	for _, e := range papers.All() {
		then := figures(e.Name)
		run(t, "experiment "+e.Name+" --merge -o experiments")
		want(t, []any{e.Name, figures(e.Name)}, then...)
	}
	run(t, "experiment concordance-wudao --samples 2 --per-candidate 1 -o experiments", "resuming with 1 of 2")
}

// reviewAgain has no engine, so it can only use what the folder remembers.
func reviewAgain() (results []review.Result, err error) {
	stopped := review.Batch{
		Reader: record.Reader{Games: librarytest.Games},
		Stdin:  strings.NewReader("(;SZ[5]KM[0.5];B[aa];W[cc];B[ee])"),
		Dir:    "review",
		Reviewer: func(g game.Game) (review.Reviewer, error) {
			absent := player.New(g, player.Spec{Name: "absent"}, game.EngineOptions{})
			absent.Close()
			limits := game.Limits{Nodes: 1}
			return review.Reviewer{Engine: absent, Limits: limits, Name: "a sample", Settings: "sample"}, nil
		},
		Done:   func(r review.Result) { results = append(results, r) },
		Failed: func(failure error) { err = failure },
	}.Run(context.Background(), "-")
	return results, cmp.Or(stopped, err)
}

func TestReviewFolder(t *testing.T) {
	enter(t, "review")
	want(t, must(reviewAgain()), "stdin.sgf", "Move:A5 Grade:blunder", "Loss:0.5469",
		"Before:{Winrate:0.788", "Best:C4 Line:[C4 B4 B3", "Reply:[D2 D4")
}
