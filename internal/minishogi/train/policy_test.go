package train

import "testing"

func TestThePolicyLearnsTheSearchsMoves(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays hundreds of games")
	}
	games := []string{selfPlay(t, SelfPlay{Games: 300})}
	_, untrained, err := Policy(t.Context(), games, Schedule{})
	check(t, err)
	_, trained, err := Policy(t.Context(), games, Schedule{Epochs: 2, Rate: 0.01})
	check(t, err)
	if trained.Loss > 0.85*untrained.Loss || trained.Accuracy < 0.3 {
		t.Errorf("it went from %+v to %+v", untrained, trained)
	}
}
