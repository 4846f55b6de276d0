package cli

type mateCommands struct{}
