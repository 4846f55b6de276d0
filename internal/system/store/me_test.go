package store

import (
	"errors"
	"maps"
	"slices"
	"testing"
)

func TestANameIsMatchedHoweverAServerWritesIt(t *testing.T) {
	names := MyNames{"Ko_Fighter", "Honinbo Shusaku (4d)", "高尾紳路", "이세돌", "José", "r2d"}
	mine := []string{
		"ko_fighter", "ＫＯ＿ＦＩＧＨＴＥＲ", "Ko_Fighter (3d)", "Ko_Fighter[12k?]", "Ko_Fighter [-]", "Ko_Fighter 2 dan",
		"Ko_Fighter, 9P", "Ko_Fighter(1650)", "Ko_Fighter（５段）", "Ko_Fighter 18级", "Shusaku, Honinbo", "高尾 紳路",
		"高尾紳路九段", "高尾紳路　アマ初段", "이세돌 9단", "이세돌(3급)", "jose", "R2D 1k",
	}
	for _, name := range mine {
		if !names.Has(name) {
			t.Errorf("%q is not matched, as %q", name, BareName(name))
		}
	}
	for _, name := range []string{"", "Ko", "Ko_Fighter2", "Ko_Fighter3d", "Ko_Fighter (bot)", "Shusaku", "r", "3d"} {
		if names.Has(name) {
			t.Errorf("%q is matched, as %q", name, BareName(name))
		}
	}
	if side := names.Side([2]string{"jose", "r2d"}); side != NoSide {
		t.Errorf("with my names on both sides, I am %d", side)
	}
}

func TestMySideIsChosenOrPlayedOrNamed(t *testing.T) {
	db, err := Open(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	defer db.Close()
	create := func(black, white, play string) int64 {
		id, err := db.Create(Entry{Black: black, White: white, Play: []byte(play)}, []byte("(;)"), nil)
		if err != nil {
			t.Fatal(err)
		}
		return id
	}
	first := create("ann [3k]", "bob [2k]", "null")
	second := create("cy", "ANN", "null")
	againstEngine := create("Kishi level 3", "", `{"players": ["level3", ""]}`)
	create("ann", "Kishi", `{"players": ["ann", "level3"]}`)
	unnamed := create("Black", "White", `{"players": ["", ""]}`)

	check := func(changeErr error, wantNames MyNames, wantSides map[int64]int) {
		t.Helper()
		wantSides[againstEngine] = 1
		names, namesErr := db.Names()
		summaries, sidesErr := db.Summaries("")
		sides := map[int64]int{}
		for _, s := range summaries {
			if s.Me != NoSide {
				sides[s.ID] = s.Me
			}
		}
		err := errors.Join(changeErr, namesErr, sidesErr)
		if err != nil || !slices.Equal(names, wantNames) || !maps.Equal(sides, wantSides) {
			t.Errorf("the names are %q and the sides %v: %v", names, sides, err)
		}
	}
	check(nil, nil, map[int64]int{})
	check(db.ChooseSide(first, 0, 1, "bob [2k]"), MyNames{"bob"}, map[int64]int{first: 1})
	check(db.ChooseSide(first, 0, 0, "ann [3k]"), MyNames{"ann"}, map[int64]int{first: 0, second: 1})
	check(db.AddName("Ann"), MyNames{"ann"}, map[int64]int{first: 0, second: 1})
	check(db.ChooseSide(second, 0, NoSide, ""), MyNames{"ann"}, map[int64]int{first: 0})
	check(db.RemoveName("ann"), nil, map[int64]int{first: 0})
	check(db.ChooseSide(unnamed, 0, 0, "Black"), nil, map[int64]int{first: 0, unnamed: 0})
}
