package cli

type networkCommands struct{}
