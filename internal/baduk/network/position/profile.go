package position

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/kishi/kishi/baduk"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// Profile says whom a human-imitation network is to imitate. The zero value is the latest professionals.
// Names and inputs follow KataGo's cpp/neuralnet/sgfmetadata.cpp.
type Profile struct {
	// Ranks count down from 9 dan, which is 0, to 20 kyu.
	black, white int
	date         time.Time
	source       source
}

// source is where the games of a profile were played or collected, by KataGo's numbers.
type source int

const (
	kgs   source = 2
	gogod source = 5
	go4go source = 6
)

const (
	topDan    = 9
	bottomKyu = 20

	firstProYear  = 1800
	lastGoGoDYear = 2020
	lastProYear   = 2023
)

// The days on which amateurs are taken to play: with today's openings, and with those before AlphaZero.
var amateurDates = map[string]time.Time{
	"rank":  time.Date(2020, time.March, 1, 0, 0, 0, 0, time.UTC),
	"preaz": time.Date(2016, time.September, 1, 0, 0, 0, 0, time.UTC),
}

// ParseProfile reads KataGo's name for one: rank_5k, preaz_2d, proyear_1985, or with
// Black's rank and then White's, rank_5k_2d.
func ParseProfile(name string) (Profile, error) {
	kind, rest, _ := strings.Cut(name, "_")
	if kind == "proyear" {
		year, err := strconv.Atoi(rest)
		if err == nil && year >= firstProYear && year <= lastProYear {
			return professionals(year), nil
		}
	}

	blackRank, whiteRank, unequal := strings.Cut(rest, "_")
	if !unequal {
		whiteRank = blackRank
	}
	p := Profile{black: parseRank(blackRank), white: parseRank(whiteRank), date: amateurDates[kind], source: kgs}
	if p.date.IsZero() || p.black < 0 || p.white < 0 {
		const known = "rank_20k to rank_9d, preaz_20k to preaz_9d, and proyear_1800 to proyear_2023"
		return Profile{}, fmt.Errorf("there is no human profile %.40q; there are %s", name, known)
	}
	return p, nil
}

// parseRank returns -1 for what is no rank from 9d to 20k.
func parseRank(text string) int {
	for rank := range topDan + bottomKyu {
		name := fmt.Sprintf("%dd", topDan-rank)
		if rank >= topDan {
			name = fmt.Sprintf("%dk", rank-topDan+1)
		}
		if text == name {
			return rank
		}
	}
	return -1
}

func professionals(year int) Profile {
	p := Profile{date: time.Date(year, time.June, 1, 0, 0, 0, 0, time.UTC), source: gogod}
	if year > lastGoGoDYear {
		p.source = go4go
	}
	return p
}

// For returns the profile as an [Input] takes it, with the side to move in Black's place.
func (p Profile) For(toMove baduk.Color) Profile {
	if toMove == baduk.White {
		p.black, p.white = p.white, p.black
	}
	return p
}

// The metadata inputs.
const (
	ownHuman      = 0
	opposingHuman = 1
	// A rank is in unary, with one input on for 9 dan.
	ownRank      = 6
	opposingRank = 40
	unrated      = 74 // a half if that is not known
	unknownClock = 75
	byoyomiClock = 79
	mainTime     = 82
	periodTime   = 83
	periodCount  = 84
	periodStones = 85
	boardArea    = 86
	dateWaves    = 87 // a cosine and a sine for each period
	firstSource  = 151
)

// The periods of the date's waves grow evenly from a week.
const (
	datePeriods        = 32
	longestPeriodWeeks = 80000
)

// Metadata writes the inputs of the metadata encoder.
func (in *Input) Metadata(m *[model.MetadataInputs]float32) {
	p := in.Profile
	if p.source == 0 {
		p = professionals(lastProYear)
	}
	clear(m[:])
	m[ownHuman] = 1
	m[opposingHuman] = 1
	for i := range p.black + 1 {
		m[ownRank+i] = 1
	}
	for i := range p.white + 1 {
		m[opposingRank+i] = 1
	}
	m[firstSource+p.source] = 1
	m[boardArea] = float32(0.5 * math.Log(float64(in.Width*in.Height)/(19*19)))

	// Amateurs have 20 minutes and 5 periods of 30 seconds. The clocks of professionals are not known.
	var mainSeconds, periodSeconds, periods float64
	if p.source == kgs {
		m[unrated] = 0.5
		m[byoyomiClock] = 1
		mainSeconds = 20 * 60
		periodSeconds = 30
		periods = 5
	} else {
		m[unknownClock] = 1
	}
	m[mainTime] = float32(0.4 * (math.Log(mainSeconds+60) - 6.5))
	m[periodTime] = float32(0.3 * (math.Log(periodSeconds+1) - 3))
	m[periodCount] = float32(0.5 * (math.Log(periods+2) - 1.5))
	m[periodStones] = float32(0.25 * (math.Log(2) - 1.5))

	weeks := float64(p.date.Unix()) / (7 * 24 * time.Hour).Seconds()
	for i := range datePeriods {
		period := math.Pow(longestPeriodWeeks, float64(i)/(datePeriods-1))
		sin, cos := math.Sincos(2 * math.Pi * weeks / period)
		m[dateWaves+2*i] = float32(cos)
		m[dateWaves+2*i+1] = float32(sin)
	}
}
