package opengame

import (
	"fmt"
	"slices"
	"strings"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/sgf"
)

// A node view's size does not depend on the size of its record.
const (
	lineRadius            = 600 // nodes of the line, on each side of the one shown
	maxVariationsAtFork   = 40  // variations at one fork
	variationPreviewMoves = 4   // moves of each
	maxVariations         = 800 // variations in all
	maxWarnings           = 20
)

// NodeViewRequest says which node view is wanted.
type NodeViewRequest struct {
	// Node is by default the newest move of a game played here, or else the root.
	Node *int `json:"node"`
	// Toward is a node to which the line goes on, if it can. Going back along a
	// variation then keeps to it.
	Toward   *int     `json:"toward"`
	Overlays []string `json:"overlays"`
}

// NodeView is all that a page shows of one node.
type NodeView struct {
	ID       int64  `json:"id"`
	Revision int64  `json:"revision"`
	Stamp    string `json:"stamp"`
	Game     string `json:"game"`
	// Root and End are the first and the last node of the line through Node.
	Node     int      `json:"node"`
	Root     int      `json:"root"`
	End      int      `json:"end"`
	Line     []Step   `json:"line"`
	Position Position `json:"position"`

	Comment string      `json:"comment,omitempty"`
	Markup  []game.Sign `json:"markup,omitempty"`
	// Caption is that of the figure which the node starts.
	Caption string `json:"caption,omitempty"`
	// CanUndo and CanRedo say whether the record has an edit to take back, or to make again.
	CanUndo bool `json:"can_undo,omitempty"`
	CanRedo bool `json:"can_redo,omitempty"`
	// IllegalReason says what is illegal about the node.
	IllegalReason string `json:"fault,omitempty"`
	// Result is the record's, at the end of its main line.
	Result   *game.Outcome `json:"result,omitempty"`
	Names    [2]string     `json:"names"`
	Ranks    [2]string     `json:"ranks"`
	Info     []InfoField   `json:"facts,omitempty"`
	Warnings []string      `json:"warnings,omitempty"`
	// Index is which of a collection's Records this is.
	Records int `json:"records"`
	Index   int `json:"index"`

	Play  *PlayState `json:"play,omitempty"`
	Mover game.Side  `json:"mover"`
	// Spent is the time that the mover has taken, and Running whether it grows.
	Spent   Milliseconds `json:"spent"`
	Running bool         `json:"running,omitempty"`
	Busy    bool         `json:"busy,omitempty"`
	Failure string       `json:"failure,omitempty"`
	Review  Review       `json:"review"`
}

// InfoField is an item of a record's game information, such as its date.
type InfoField struct {
	Key  string `json:"key"`
	Text string `json:"text"`
}

// NodeView returns a node view. For a node that is gone it gives the nearest that is not.
func (og *Game) NodeView(request NodeViewRequest) (*NodeView, error) {
	og.mu.Lock()
	defer og.mu.Unlock()
	return og.nodeView(request)
}

// NodeOr returns a node that was named, or else the latest of a game that is played, or the first.
func (og *Game) NodeOr(named *int) int {
	if named != nil {
		return *named
	}
	og.mu.Lock()
	defer og.mu.Unlock()
	return og.defaultNode()
}

func (og *Game) defaultNode() int {
	if og.play != nil {
		return og.play.Head
	}
	return og.stored.root(0)
}

func (og *Game) nodeView(request NodeViewRequest) (*NodeView, error) {
	// Find the node to show, and the line through it.
	node := og.defaultNode()
	if request.Node != nil && og.stored.exists(*request.Node) {
		node = *request.Node
	}
	if err := og.openRecord(og.stored.indexOf(node)); err != nil {
		return nil, err
	}
	if og.play.live() && node == og.play.Head {
		request.Toward = nil // moves that were taken back are variations
	}
	node, line := og.tree.shownLine(node, request.Toward)
	og.reviewIfDue(request)
	r := og.tree.record
	n := og.tree.node(node)
	at := slices.Index(line, n)

	// The move list, and what the record says.
	steps := og.steps(r, line)
	og.addVariations(r, line, steps, at)
	info := r.Info()
	f := &NodeView{
		ID:       og.entry.ID,
		Revision: og.entry.Revision,
		Stamp:    og.stamp,
		Game:     r.Game.Info().Name,
		Node:     node,
		Root:     steps[0].ID,
		End:      steps[len(steps)-1].ID,
		Line:     steps[max(at-lineRadius, 0):min(at+lineRadius+1, len(steps))],
		Comment:  record.Comment(n),
		Markup:   markup(r, n),
		Names:    [2]string{truncate(info.Players[game.Black]), truncate(info.Players[game.White])},
		Ranks:    [2]string{truncate(info.Ranks[game.Black]), truncate(info.Ranks[game.White])},
		CanUndo:  len(og.tree.history.done) > 0,
		CanRedo:  len(og.tree.history.undone) > 0,
		Info:     infoFields(r, info),
		Warnings: slices.Concat(og.warnings, illegalWarnings(line, steps)),
		Records:  og.stored.count(),
		Index:    og.tree.index,
		Play:     og.play.clone(),
		Failure:  og.failure,
		Review:   og.reviewOf(steps, at),
	}
	f.Caption, _ = record.FigureOf(n)
	if err := steps[at].illegal; err != nil {
		f.IllegalReason = err.Error()
	}
	mainLine := og.tree.line(og.tree.root)
	if og.play == nil && n == mainLine[len(mainLine)-1] {
		f.Result = r.Result()
	}

	// The board, with a count only if the players have one.
	s := r.StateAt(line[:at+1])
	dead, agreed := og.agreedDead(node, s)
	counted := agreed && s.(game.TerritoryScorer).MarkDead(dead) == nil
	f.Position = Describe(s, request.Overlays)
	if !counted {
		f.Position.hideCount(s)
	}

	// The turn, in a game played here.
	if og.play != nil {
		f.Mover = og.turn.mover
		f.Spent = og.spent()
		f.Running = og.turn.clockRunning()
		f.Busy = og.turn.busy
		f.Play.Paused = f.Play.Paused || og.failure != ""
	}
	return f, nil
}

// markSigns has the marks that are not drawn as the shape of their own name.
var markSigns = map[string]game.Sign{
	"selected":        {Shape: "fill", Tone: "best", Strength: 0.4},
	"dimmed":          {Shape: "fill", Tone: "wood", Strength: 0.65},
	"black-territory": {Shape: "owner", Tone: "black"},
	"white-territory": {Shape: "owner", Tone: "white"},
	"arrow":           {Shape: "arrow", Tone: "good"},
	"line":            {Shape: "line", Tone: "good"},
}

func markup(r *record.Record, n *sgf.Node) (signs []game.Sign) {
	for _, m := range r.Marks(n) {
		sign, special := markSigns[m.Kind]
		if !special {
			sign.Shape = m.Kind
		}
		sign.Cell = m.Cell
		sign.To = m.To
		sign.Text = fmt.Sprintf("%.*s", maxLabelLength, m.Label)
		signs = append(signs, sign)
	}
	return signs
}

func infoFields(r *record.Record, info record.Info) []InfoField {
	ranks := ""
	if info.Ranks != [2]string{} {
		ranks = strings.Join(info.Ranks[:], " – ")
	}
	property := func(id string) string {
		text, _ := r.NodeWith(id).Get(id)
		return text
	}
	all := []InfoField{
		{"ranks", ranks},
		{"name", info.Name},
		{"event", info.Event},
		{"place", info.Place},
		{"date", info.Date},
		{"rules", property("RU")},
		{"komi", setting(r, "komi")},
		{"handicap", property("HA")},
		{"result", r.ResultText()},
		{"about", property("GC")},
	}
	for i := range all {
		all[i].Text = fmt.Sprintf("%.*s", maxNotesLength, all[i].Text)
	}
	return slices.DeleteFunc(all, func(f InfoField) bool { return f.Text == "" })
}
