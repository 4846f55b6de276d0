package clock

import "testing"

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
