package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"time"
)

// settings has both programs use one thread, and see every position in the same symmetry.
const settings = `numAnalysisThreads = 1
numSearchThreads = 1
numEigenThreadsPerModel = 1
nnMaxBatchSize = 1
nnCacheSizePowerOfTwo = 16
nnMutexPoolSizePowerOfTwo = 8
nnRandomize = false
reportAnalysisWinratesAs = BLACK
`

// engine is a program that takes KataGo's command line.
type engine struct {
	command []string
	network string
}

type measurement struct {
	answers map[string]answer // by id
	rate    float64           // positions a second
}

// measure times some queries, without what it takes to start and to answer a first one.
func (e engine) measure(queries []query) (m measurement, _ error) {
	warmUp := queries[0]
	warmUp.ID = "warm-up"
	warmUp.Komi--
	warmUp.MaxVisits = 1
	_, startUp, err := e.run([]query{warmUp})
	if err != nil {
		return m, err
	}
	answers, total, err := e.run(append([]query{warmUp}, queries...))
	delete(answers, warmUp.ID)
	return measurement{answers: answers, rate: float64(len(queries)) / (total - startUp).Seconds()}, err
}

// run gives a process some queries, and returns its answers with the CPU time that it took.
func (e engine) run(queries []query) (map[string]answer, time.Duration, error) {
	config, err := os.CreateTemp("", "analysisbench*.cfg")
	if err != nil {
		return nil, 0, err
	}
	defer os.Remove(config.Name())
	_, err = config.WriteString(settings)
	if err := cmp.Or(err, config.Close()); err != nil {
		return nil, 0, err
	}

	var input, log bytes.Buffer
	for _, q := range queries {
		if err := json.NewEncoder(&input).Encode(q); err != nil {
			return nil, 0, err
		}
	}
	args := slices.Concat(e.command[1:], []string{"analysis", "-model", e.network, "-config", config.Name()})
	cmd := exec.Command(e.command[0], args...)
	cmd.Stdin = &input
	cmd.Stderr = &log
	output, err := cmd.Output()
	if err != nil {
		return nil, 0, fmt.Errorf("%s: %w: %.500s", e.command[0], err, &log)
	}

	answers := map[string]answer{}
	for line := range bytes.Lines(output) {
		var a answer
		if err := json.Unmarshal(line, &a); err != nil || a.Policy == nil {
			return nil, 0, fmt.Errorf("%s answered %.300s", e.command[0], line)
		}
		answers[a.ID] = a
	}
	if len(answers) != len(queries) {
		return nil, 0, fmt.Errorf("%s answered %d of %d queries", e.command[0], len(answers), len(queries))
	}
	return answers, cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime(), nil
}
