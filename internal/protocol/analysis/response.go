package analysis

import (
	"slices"

	"github.com/kishi/kishi/internal/game"
)

// notice is an error or a warning.
type notice struct {
	ID         *string `json:"id,omitempty"`
	Field      string  `json:"field,omitempty"`
	TurnNumber *int    `json:"turnNumber,omitempty"`
	Error      string  `json:"error,omitempty"`
	Warning    string  `json:"warning,omitempty"`
}

// response is the answer for one turn.
type response struct {
	ID             string `json:"id"`
	TurnNumber     int    `json:"turnNumber"`
	IsDuringSearch bool   `json:"isDuringSearch"`
	NoResults      bool   `json:"noResults,omitempty"`
	findings
	Solution *solution `json:"solution,omitempty"`
}

// findings is what a search has found. Its numbers are float32s, which are written with fewer digits.
type findings struct {
	RootInfo  *rootInfo  `json:"rootInfo,omitempty"`
	MoveInfos []moveInfo `json:"moveInfos,omitzero"`
	ownershipInfo
	Policy      []float32 `json:"policy,omitempty"`
	HumanPolicy []float32 `json:"humanPolicy,omitempty"`
}

// valueInfo is what the root and the moves have in every game.
type valueInfo struct {
	Visits  uint64  `json:"visits"`
	Winrate float32 `json:"winrate"`
	Utility float32 `json:"utility"`

	// These come from an alpha-beta search.
	Score      *int   `json:"score,omitempty"`
	Mate       int    `json:"mate,omitempty"`
	Repetition bool   `json:"repetition,omitempty"`
	Proved     string `json:"proved,omitempty"`
}

// scoreInfo is what they have from a [game.Analyzer].
type scoreInfo struct {
	Weight        uint64  `json:"weight"`
	ScoreLead     float32 `json:"scoreLead"`
	ScoreSelfplay float32 `json:"scoreSelfplay"`
	ScoreStdev    float32 `json:"scoreStdev"`
}

type ownershipInfo struct {
	Ownership      []float32 `json:"ownership,omitempty"`
	OwnershipStdev []float32 `json:"ownershipStdev,omitempty"`
}

type rootInfo struct {
	CurrentPlayer string `json:"currentPlayer"`
	valueInfo
	*scoreInfo
	*rawInfo
	*humanInfo

	Position string       `json:"position,omitempty"`
	Depth    int          `json:"depth,omitempty"`
	Outcome  *outcomeInfo `json:"outcome,omitempty"`
}

// rawInfo is what an analyzer knows of the root before any search.
type rawInfo struct {
	RawWinrate            float32 `json:"rawWinrate"`
	RawLead               float32 `json:"rawLead"`
	RawScoreSelfplay      float32 `json:"rawScoreSelfplay"`
	RawScoreSelfplayStdev float32 `json:"rawScoreSelfplayStdev"`
	RawNoResultProb       float32 `json:"rawNoResultProb"`
	RawStWrError          float32 `json:"rawStWrError"`
	RawStScoreError       float32 `json:"rawStScoreError"`
	RawVarTimeLeft        float32 `json:"rawVarTimeLeft"`
	ThisHash              string  `json:"thisHash"`
	SymHash               string  `json:"symHash"`
}

// humanInfo is the same from a network that imitates people.
type humanInfo struct {
	HumanWinrate      float32 `json:"humanWinrate"`
	HumanScoreMean    float32 `json:"humanScoreMean"`
	HumanScoreStdev   float32 `json:"humanScoreStdev"`
	HumanStWrError    float32 `json:"humanStWrError"`
	HumanStScoreError float32 `json:"humanStScoreError"`
}

type outcomeInfo struct {
	Winner string  `json:"winner"`
	Margin float64 `json:"margin,omitempty"`
	Reason string  `json:"reason"`
}

type moveInfo struct {
	Move  string `json:"move"`
	Order int    `json:"order"`
	valueInfo
	*scoreInfo
	*edgeInfo
	PV []string `json:"pv"`
}

// edgeInfo is the rest of what an analyzer knows of a move.
type edgeInfo struct {
	IsSymmetryOf       string   `json:"isSymmetryOf,omitempty"`
	ScoreMean          float32  `json:"scoreMean"`
	Prior              float32  `json:"prior"`
	HumanPrior         *float32 `json:"humanPrior,omitempty"`
	LCB                float32  `json:"lcb"`
	UtilityLCB         float32  `json:"utilityLcb"`
	EdgeVisits         uint64   `json:"edgeVisits"`
	EdgeWeight         uint64   `json:"edgeWeight"`
	PlaySelectionValue uint64   `json:"playSelectionValue"`
	NoResultValue      *float32 `json:"noResultValue,omitempty"`
	PVVisits           []uint64 `json:"pvVisits,omitempty"`
	PVEdgeVisits       []uint64 `json:"pvEdgeVisits,omitempty"`
	ownershipInfo
}

// viewpoint turns values for the side to move into an answer, for the side that a query wants.
type viewpoint struct {
	*query
	toMove game.Side
	sign   int // -1 if that is the other side
}

func newViewpoint(q *query, toMove game.Side) viewpoint {
	v := viewpoint{query: q, toMove: toMove, sign: 1}
	if q.perspective == toMove.Other() {
		v.sign = -1
	}
	return v
}

func (v viewpoint) signed(x float64) float32 { return float32(float64(v.sign) * x) }
func (v viewpoint) rate(x float64) float32   { return float32(0.5 + float64(v.sign)*(x-0.5)) }

func (v viewpoint) value(e *game.Estimate) valueInfo {
	return valueInfo{Visits: e.Visits, Winrate: v.rate(e.Winrate), Utility: v.signed(e.Utility)}
}

func (v viewpoint) score(e *game.Estimate) *scoreInfo {
	return &scoreInfo{
		Weight:        e.Visits,
		ScoreLead:     v.signed(e.Lead),
		ScoreSelfplay: v.signed(e.Score),
		ScoreStdev:    float32(e.ScoreStdev),
	}
}

func (v viewpoint) ownership(e *game.Estimate, mean, stdev bool) (info ownershipInfo) {
	if mean {
		info.Ownership = make([]float32, len(e.Ownership))
		for i, owner := range e.Ownership {
			info.Ownership[i] = float32(v.sign) * owner
		}
	}
	if stdev {
		info.OwnershipStdev = e.OwnershipStdev
	}
	return info
}

func (v viewpoint) ofReport(r *game.Report) findings {
	f := findings{
		RootInfo: &rootInfo{
			CurrentPlayer: playerName(v.toMove),
			valueInfo:     v.value(&r.Root),
			scoreInfo:     v.score(&r.Root),
			rawInfo: &rawInfo{
				RawWinrate:            v.rate(r.Raw.Winrate),
				RawLead:               v.signed(r.Raw.Lead),
				RawScoreSelfplay:      v.signed(r.Raw.Score),
				RawScoreSelfplayStdev: float32(r.Raw.ScoreStdev),
				RawNoResultProb:       float32(r.Raw.NoResult),
				RawStWrError:          float32(r.Raw.WinrateError),
				RawStScoreError:       float32(r.Raw.ScoreError),
				RawVarTimeLeft:        float32(r.Raw.VarianceTime),
				ThisHash:              r.Hash,
				SymHash:               r.SymmetricHash,
			},
		},
		MoveInfos:     make([]moveInfo, len(r.Moves)),
		ownershipInfo: v.ownership(&r.Root, v.include.ownership, v.include.ownershipStdev),
	}
	if v.include.policy {
		f.Policy = r.Policy
		f.HumanPolicy = r.HumanPolicy
	}
	if h := r.Human; h != nil {
		f.RootInfo.humanInfo = &humanInfo{
			HumanWinrate:      v.rate(h.Winrate),
			HumanScoreMean:    v.signed(h.Score),
			HumanScoreStdev:   float32(h.ScoreStdev),
			HumanStWrError:    float32(h.WinrateError),
			HumanStScoreError: float32(h.ScoreError),
		}
	}

	for order := range r.Moves {
		m := &r.Moves[order]
		f.MoveInfos[order] = moveInfo{
			Move:      m.PV[0],
			Order:     order,
			valueInfo: v.value(&m.Estimate),
			scoreInfo: v.score(&m.Estimate),
			edgeInfo:  v.edge(m),
			PV:        m.PV,
		}
	}
	favourFirst(f.MoveInfos)
	return f
}

// favourFirst gives the first move and its symmetric copies the highest playSelectionValue. It
// may have been chosen over one with more visits.
func favourFirst(moves []moveInfo) {
	rival := slices.IndexFunc(moves, func(m moveInfo) bool { return m.Order > 0 && m.IsSymmetryOf == "" })
	for _, m := range moves[:max(rival, 0)] {
		m.PlaySelectionValue = max(m.Visits, moves[rival].Visits+1)
	}
}

func (v viewpoint) edge(m *game.MoveReport) *edgeInfo {
	info := &edgeInfo{
		IsSymmetryOf:       m.SymmetryOf,
		ScoreMean:          v.signed(m.Lead),
		Prior:              float32(m.Prior),
		LCB:                v.rate(m.LCB),
		UtilityLCB:         v.signed(m.UtilityLCB),
		EdgeVisits:         m.Visits,
		EdgeWeight:         m.Visits,
		PlaySelectionValue: m.Visits,
		ownershipInfo:      v.ownership(&m.Estimate, v.include.movesOwnership, v.include.movesOwnershipStdev),
	}
	if v.HumanProfile != "" {
		info.HumanPrior = new(float32(m.HumanPrior))
	}
	if v.include.noResultValue {
		info.NoResultValue = new(float32(m.NoResult))
	}
	if v.include.pvVisits {
		info.PVVisits = m.PVVisits
		info.PVEdgeVisits = m.PVEdgeVisits
	}
	return info
}

func (v viewpoint) candidate(c game.Candidate) valueInfo {
	info := v.value(&game.Estimate{Visits: c.Visits, Winrate: c.Winrate, Utility: 2*c.Winrate - 1})
	if c.Score != nil {
		info.Score = new(v.sign * *c.Score)
	}
	info.Mate = v.sign * c.Mate
	info.Repetition = c.Repetition

	info.Proved = c.Proved
	switch {
	case v.sign < 0 && c.Proved == game.Win:
		info.Proved = game.Loss
	case v.sign < 0 && c.Proved == game.Loss:
		info.Proved = game.Win
	}
	return info
}

// ofAnalysis gives the root the values of its best move.
func (v viewpoint) ofAnalysis(s game.State, a game.Analysis) findings {
	root := &rootInfo{
		CurrentPlayer: playerName(v.toMove),
		valueInfo:     v.candidate(a.Candidates[0]),
		Position:      s.Position(),
		Depth:         a.Depth,
	}
	root.Visits = a.Nodes
	root.Proved = "" // the other moves may not be

	f := findings{RootInfo: root}
	for order, c := range a.Candidates {
		pv := c.PV[:min(len(c.PV), v.PVLength)]
		f.MoveInfos = append(f.MoveInfos, moveInfo{Move: c.Move, Order: order, valueInfo: v.candidate(c), PV: pv})
	}
	return f
}

func (v viewpoint) ofOutcome(s game.State, o *game.Outcome) findings {
	winrate := 0.5
	switch o.Winner {
	case v.toMove:
		winrate = 1
	case v.toMove.Other():
		winrate = 0
	}
	root := &rootInfo{
		CurrentPlayer: playerName(v.toMove),
		valueInfo:     v.candidate(game.Candidate{Winrate: winrate}),
		Position:      s.Position(),
		Outcome:       &outcomeInfo{Winner: playerName(o.Winner), Margin: o.Margin, Reason: o.Reason},
	}
	return findings{RootInfo: root, MoveInfos: []moveInfo{}}
}
