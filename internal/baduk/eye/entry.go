package eye

// Entry describes a space, with one number of outside liberties, in words.
type Entry struct {
	Shape         string   `json:"shape"`
	Tuple         string   `json:"tuple"`
	Status        string   `json:"status"`
	AttackerFirst string   `json:"attacker_first"`
	DefenderFirst string   `json:"defender_first"`
	AttackPoints  []string `json:"attack_points"`
	DefencePoints []string `json:"defence_points"`
	Islands       []string `json:"islands,omitempty"`
	Name          string   `json:"name,omitempty"`
}

// Entry returns the space's entry in the table.
func (s Space) Entry(liberties int) Entry {
	v := s.Verdicts()[liberties]
	return Entry{
		Shape: s.Shape.String(), Tuple: s.Tuple().String(), Status: v.Status(),
		AttackerFirst: v.AttackerFirst.String(), DefenderFirst: v.DefenderFirst.String(),
		AttackPoints: s.CellNames(v.Attack), DefencePoints: s.CellNames(v.Defence),
		Islands: s.CellNames(s.Islands()), Name: s.Name(),
	}
}

// Census counts the spaces of one size.
type Census struct {
	Size     int            `json:"size"`
	Shapes   int            `json:"shapes"`
	Statuses map[string]int `json:"statuses"`
	Tuples   []Class        `json:"tuples"`
}

// Class counts the spaces with one tuple.
type Class struct {
	Tuple    string         `json:"tuple"`
	Shapes   int            `json:"shapes"`
	Statuses map[string]int `json:"statuses"`
}

// Count takes the census of what Spaces returned.
func Count(spaces []Space, liberties int) Census {
	c := Census{Size: spaces[0].Size(), Shapes: len(spaces), Statuses: map[string]int{}}
	for _, s := range spaces {
		tuple := s.Tuple().String()
		status := s.Verdicts()[liberties].Status()
		if len(c.Tuples) == 0 || c.Tuples[len(c.Tuples)-1].Tuple != tuple {
			c.Tuples = append(c.Tuples, Class{Tuple: tuple, Statuses: map[string]int{}})
		}
		class := &c.Tuples[len(c.Tuples)-1]
		class.Shapes++
		class.Statuses[status]++
		c.Statuses[status]++
	}
	return c
}
