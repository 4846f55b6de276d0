package shogigame

// USIVariant implements [game.USIGame].
func (Game) USIVariant() string { return "minishogi" }
