package gogame

import "github.com/kishi/kishi/internal/game"

// Lessons implements [game.Game].
func (Game) Lessons() []game.Lesson {
	count := game.NewLesson("count", "...xo../...xo../...xo../...xo../...xo../...xo../....o.. x", "", "D1 pass pass")
	count.Setup["komi"] = "0.5"
	return []game.Lesson{
		game.NewLesson("place", "......./......./......./......./......./......./....... x", ""),
		game.NewLesson("capture", "......./......./...x.../..xox../......./......./....... x", "", "D3"),
		game.NewLesson("chain", "......./......./..xx.../.xoo.../..xx.../......./....... x", "", "E4"),
		game.NewLesson("escape", "......./......./...o.../..oxo../......./......./....... x", "", "D3"),
		game.NewLesson("suicide", "......./......./......./......./xxx..../ooox.../o.ox... x", "", "B1"),
		game.NewLesson("ko", "......./......./..xo.../.x.xo../..xo.../xx...../oo..... o", "C4", "C1"),
		game.NewLesson("eyes", "......./......./......./......./oooooo./xxxxxo./x...xo. x", "", "C1"),
		count,
	}
}
