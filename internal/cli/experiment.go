package cli

type experimentCommands struct{}
