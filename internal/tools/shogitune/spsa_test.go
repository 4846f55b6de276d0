package main

import (
	"slices"
	"testing"

	"github.com/kishi/kishi/internal/play/player"
)

// At a fixed depth, futility pruning with a margin far below zero overlooks nearly every quiet move.
func TestTuningLeavesAHarmfulValueAndResumes(t *testing.T) {
	spec, err := player.Parse("kishi depth=4 memory=1 option.FutilityBase=0")
	if err != nil {
		t.Fatal(err)
	}
	parameters, err := chooseParameters(spec, []string{"futilitybase=4000"})
	if err != nil {
		t.Fatal(err)
	}
	run := tuning{Engine: spec, Parameters: parameters, Pairs: 24, Seed: 1}
	dir := t.TempDir()
	values, err := run.run(t.Context(), dir, 1)
	if err != nil || values[0] < 50 {
		t.Fatalf("the margin went to %v: %v", values, err)
	}
	if again, err := run.run(t.Context(), dir, 1); err != nil || !slices.Equal(again, values) {
		t.Errorf("the folder gave %v, not %v: %v", again, values, err)
	}
}

func TestBadArgumentsAreRefused(t *testing.T) {
	for _, argument := range []string{"Colour", "MovesLeft", "RazorMargin=x", "RazorMargin=0"} {
		if _, err := chooseParameters(player.Spec{}, []string{argument}); err == nil {
			t.Errorf("%s was accepted", argument)
		}
	}
}
