package cli

type libraryCommands struct{}
