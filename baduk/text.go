package baduk

import "fmt"

// MarshalText returns the GTP vertex, so that JSON has "D4".
func (p Point) MarshalText() ([]byte, error) { return []byte(p.String()), nil }

// UnmarshalText reads a GTP vertex.
func (p *Point) UnmarshalText(text []byte) (err error) {
	*p, err = ParsePoint(string(text))
	return err
}

// MarshalText returns what [Color.String] does.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads "empty", "black" or "white".
func (c *Color) UnmarshalText(text []byte) error {
	for color := Empty; color <= White; color++ {
		if string(text) == color.String() {
			*c = color
			return nil
		}
	}
	return fmt.Errorf("%.20q is not a colour: want black or white", text)
}
