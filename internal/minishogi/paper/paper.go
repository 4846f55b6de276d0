// Package paper is the minishogi engine of Wang, Chen, Yuan and Chang,
// "Minishogi on AI Game Theory Approach" (2018). Its evaluation is in eval.go.
package paper
