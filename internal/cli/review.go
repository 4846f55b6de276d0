package cli

type reviewCommands struct{}
