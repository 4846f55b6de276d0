package clock

import (
	"testing"
	"time"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"10+0.1": "10+0.1", "1:30": "90", "5m+500ms": "300+0.5", "0,5": "0,5", "60,30/10": "60,30/10",
		"": "", "0": "", "0+1": "", "-1": "", "10+": "", "40/60": "", "1,1/0": "", "NaN": "", "1e99": "", "1+1,1": "",
	} {
		if c, err := Parse(text); (err != nil) != (want == "") || err == nil && c.String() != want {
			t.Errorf("%q gave %v, %v", text, c, err)
		}
	}
}

// A time control comes back from its text, and gives a budget that it can pay for.
func FuzzParse(f *testing.F) {
	for _, seed := range []string{"60", "1:30+500ms", "60,5", "0,30/10", "8760h+1e3"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		c, err := Parse(text)
		if err != nil {
			return
		}
		again, err := Parse(c.String())
		drift := again.Left() + again.Increment - c.Left() - c.Increment
		if err != nil || drift.Abs() > time.Microsecond {
			t.Errorf("%+v came back as %+v, %v", c, again, err)
		}
		if b := c.Budget(20); b.Target <= 0 || b.Target > b.Limit || b.Limit > max(c.Left(), time.Millisecond) {
			t.Errorf("%+v gives %+v", c, b)
		}
	})
}
