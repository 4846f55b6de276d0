package cli

type goKnowledgeCommands struct{}
