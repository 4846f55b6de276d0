package baduk

import "fmt"

// MaxHandicap returns how many stones [HandicapPoints] can place on a board.
func MaxHandicap(width, height int) int {
	switch {
	case min(width, height) < 7:
		return 0
	case min(width, height) == 7 || width%2 == 0 || height%2 == 0:
		return 4 // no middle line, or no room on it
	}
	return 9
}

// HandicapPoints returns the usual places for two or more handicap stones.
func HandicapPoints(width, height, stones int) ([]Point, error) {
	if _, err := NewBoard(width, height); err != nil {
		return nil, err
	}
	most := MaxHandicap(width, height)
	if most == 0 {
		return nil, fmt.Errorf("a %dx%d board is too small for a fixed handicap", width, height)
	}
	if stones < 2 || stones > most {
		const message = "a %dx%d board takes a fixed handicap of 2 to %d stones, not %d"
		return nil, fmt.Errorf(message, width, height, most, stones)
	}

	left, middleX, right := starLines(width)
	bottom, middleY, top := starLines(height)
	points := []Point{
		Pt(left, bottom), Pt(right, top), Pt(left, top), Pt(right, bottom),
		Pt(left, middleY), Pt(right, middleY), Pt(middleX, bottom), Pt(middleX, top),
	}
	if stones > 4 && stones%2 == 1 {
		return append(points[:stones-1], Pt(middleX, middleY)), nil
	}
	return points[:stones], nil
}

func starLines(size int) (low, middle, high int) {
	low = 3
	if size < 13 {
		low = 2
	}
	return low, size / 2, size - 1 - low
}
