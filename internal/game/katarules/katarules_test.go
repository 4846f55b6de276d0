package katarules

import (
	"errors"
	"testing"
)

func TestWhatIsLeftOutIsTrompTaylors(t *testing.T) {
	for text, want := range map[string]string{
		"{}":                                    "tromp-taylor",
		"koPOSITIONALscoreAREAtaxNONEsui1":      "tromp-taylor",
		"koSIMPLEscoreTERRITORYsui0":            "japanese",
		"koSITUATIONALsui0button1whbN-1fpok1":   "aga-button",
		`{"friendlyPassOk": true}`:              "ing",
		" New_Zealand ":                         "new-zealand",
		"koSIMPLE taxALL sui0 fpok1":            "stone-scoring",
		`{"ko":"SIMPLE","scoring":"TERRITORY"}`: "",
	} {
		if r, err := Parse(text); err != nil || r.Name() != want {
			t.Errorf("%s: got %v, %v; want %q", text, r, err, want)
		}
	}
	for _, text := range []string{"", "ko", "koSIMPLEx", `{"komi":7}`, `{"suicide":"yes"}`, "{} {}"} {
		if r, err := Parse(text); !errors.Is(err, ErrUnknown) {
			t.Errorf("%q: got %v, %v", text, r, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("koSITUATIONALscoreAREAtaxSEKIsui0button1whbN-1fpok1")
	f.Add(`{"score":"TERRITORY","tax":"ALL","suicide":false}`)
	f.Add("Chinese-OGS")
	f.Fuzz(func(t *testing.T, text string) {
		r, err := Parse(text)
		if err != nil {
			return
		}
		for _, written := range []string{r.String(), r.JSON()} {
			if again, err := Parse(written); again != r {
				t.Fatalf("%s reads back as %v, %v", written, again, err)
			}
		}
	})
}
