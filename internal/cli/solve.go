package cli

type goSolveCommands struct{}
