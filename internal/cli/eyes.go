package cli

type goEyeCommands struct{}
