package figure

import (
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
)

// symbols are the marks that a note can name.
var symbols = map[string]string{"triangle": "△", "square": "□", "circle": "○", "cross": "×", "selected": "◇"}

// nameOf returns how a note writes a mark, or "" for one that is not in the middle of a point.
func nameOf(m record.Mark) string {
	if m.Kind == "label" {
		return m.Label
	}
	return symbols[m.Kind]
}

func isNumber(text string) bool { return strings.Trim(text, "0123456789") == "" }

// numberStones puts the moves and the marks on the board, and what finds no room there in the notes.
func (d *draft) numberStones() {
	index := make(map[string]int, len(d.start.Cells))
	for i, cell := range d.start.Cells {
		if d.Visible == nil || d.Visible[i] {
			index[cell.Name] = i
		}
	}
	var hidden []*Move
	if d.numbering != unnumbered {
		hidden = d.placeMoves(index)
	}
	covered := d.placeMarks()
	if d.flags&noNotes != 0 {
		return // and no letters are needed
	}

	for _, m := range hidden {
		place := m.Text
		if _, visible := index[m.Text]; visible {
			place = d.placeName(m.Text)
		}
		d.note(strconv.Itoa(m.Number), place)
	}
	for _, m := range covered {
		if _, visible := index[m.Cell]; visible {
			d.note(nameOf(m), d.placeName(m.Cell))
		}
	}
}

// placeMoves numbers stones on the visible cells, and returns the moves that get none. A point has
// its first stone, as in books, or its last if the record asks for captured stones to be removed.
func (d *draft) placeMoves(index map[string]int) (hidden []*Move) {
	shown := map[string]*Move{}
	if d.flags&noRemoval != 0 {
		d.View = d.start
		d.View.Cells = slices.Clone(d.start.Cells)
	}
	for _, m := range d.moves {
		i, visible := index[m.Text]
		if !visible {
			continue
		}
		cell := &d.View.Cells[i]
		if d.flags&noRemoval != 0 && cell.Side == game.Nobody {
			cell.Side = m.Side
			shown[m.Text] = m
		} else if d.flags&noRemoval == 0 && cell.Side == m.Side {
			shown[m.Text] = m
		}
	}

	d.Numbers = map[string]int{}
	for _, m := range d.moves {
		if shown[m.Text] == m {
			d.Numbers[m.Text] = m.Number
		} else {
			hidden = append(hidden, m)
		}
	}
	return hidden
}

// placeMarks draws the first mark of each point. It returns the later ones, and the letters that
// must give way to a number.
func (d *draft) placeMarks() (covered []record.Mark) {
	taken := map[string]bool{}
	for _, m := range d.marks {
		number, numbered := d.Numbers[m.Cell]
		isLabel := m.Kind == "label"
		switch {
		case nameOf(m) == "" && !isLabel:
			d.Marks = append(d.Marks, m)
		case isLabel && (m.Label == "" || numbered && m.Label == strconv.Itoa(number)):
		case taken[m.Cell]:
			covered = append(covered, m)
		default:
			taken[m.Cell] = true
			d.Marks = append(d.Marks, m)
			if numbered && isLabel && !isNumber(m.Label) {
				covered = append(covered, m) // it is drawn too small to be found
			}
		}
	}
	return covered
}

// placeName returns how a note points to a visible cell. One with nothing on it is given a letter.
func (d *draft) placeName(cell string) string {
	if number, numbered := d.Numbers[cell]; numbered {
		return strconv.Itoa(number)
	}
	uses := map[string]int{}
	name := ""
	for _, m := range d.Marks {
		uses[nameOf(m)]++
		if m.Cell == cell && nameOf(m) != "" {
			name = nameOf(m)
		}
	}
	if name != "" {
		if uses[name] > 1 || isNumber(name) {
			return cell
		}
		return name
	}

	const letters = "abcdefghjkmnpqrstuvwxyz" // without those that look like digits
	for _, letter := range strings.Split(letters, "") {
		inRecord := func(m record.Mark) bool { return strings.EqualFold(m.Label, letter) }
		if uses[letter] == 0 && !slices.ContainsFunc(d.marks, inRecord) {
			d.Marks = append(d.Marks, record.Mark{Kind: "label", Cell: cell, Label: letter})
			return letter
		}
	}
	return cell
}

func (d *draft) note(subject, place string) {
	i := slices.IndexFunc(d.Notes, func(n Note) bool { return n.Place == place })
	if i < 0 {
		i = len(d.Notes)
		d.Notes = append(d.Notes, Note{Place: place})
	}
	d.Notes[i].Subjects = append(d.Notes[i].Subjects, subject)
}
