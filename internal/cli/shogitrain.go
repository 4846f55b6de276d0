package cli

type shogiTrainingCommands struct{}
