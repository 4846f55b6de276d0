// Package player puts the built-in engine, a level and an outside GTP or USI program
// behind one type.
//
//	player.go   Player, which New makes: starting, using and restarting an engine
//	builtin.go  its driver for the built-in engine and the levels
//	ponder.go   thinking in the opponent's time
//	spec.go     Spec, which Parse reads from a command line or a short name
//	config.go   the engines that a user has named, in engines.json or by flags
//
// The drivers for outside programs are the controllers of packages gtp and usi, and
// their processes are run by package transport.
package player

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/kishi/kishi/internal/game"
	"github.com/kishi/kishi/internal/protocol/gtp"
	"github.com/kishi/kishi/internal/protocol/transport"
	"github.com/kishi/kishi/internal/protocol/usi"
)

// DefaultTimeout is the [Spec.Timeout] of a spec that has none.
const DefaultTimeout = time.Minute

// ErrStart says that a program failed before it had greeted us and taken its options.
var ErrStart = errors.New("did not start")

// driver is a running player of any kind.
type driver interface {
	Search(context.Context, game.State, game.Limits, func(game.Analysis)) (game.Analysis, error)
	Move(context.Context, game.State, game.Limits) (game.Analysis, error)
	Cleanup(context.Context, game.State, game.Limits) (game.Analysis, error)
	NewGame(ctx context.Context, seed uint64) error
	Sync(context.Context, game.State) error
	DeadStones(context.Context, game.State) ([]string, error)
	UnsupportedLimits(game.Limits) []string
	Name() string
}

// Player is a [game.Engine] and a [game.DeadStoneFinder]. An outside program starts on
// first use, is killed when it fails, and starts again on the next use. Calls
// from several goroutines take turns.
type Player struct {
	// Trace is as in [transport.Options], and may be set before the first use.
	Trace func(sent bool, line string)

	game    game.Game
	spec    Spec
	options game.EngineOptions

	mu        sync.Mutex
	driver    driver
	process   *transport.Process
	handshake chan handshake // while the program is starting
	inGame    bool           // the driver has been told of the game in hand
	pondering *pondering     // or nil
	closed    bool
	stderr    transport.LogBuffer
}

// handshake is how the start of a program went.
type handshake struct {
	driver driver
	err    error
}

// New returns a player. The spec's threads and memory win over those of options.
func New(g game.Game, spec Spec, options game.EngineOptions) *Player {
	options.Threads = cmp.Or(spec.Threads, options.Threads)
	options.MemoryMB = cmp.Or(spec.MemoryMB, options.MemoryMB)
	return &Player{game: g, spec: spec, options: options}
}

// Ready does all that comes before a search of the state, so that none of it
// is on the clock and a program that cannot start is found early.
func (p *Player) Ready(ctx context.Context, s game.State) error {
	return p.use(ctx, func(d driver) error { return d.Sync(ctx, s) })
}

// Search implements [game.Engine], with two exceptions for GTP programs that
// cannot analyse: with no bound one gives its move at once, and when ctx ends it
// may give only the cause. Errors name the player and quote its standard error.
func (p *Player) Search(
	ctx context.Context, s game.State, limits game.Limits, report func(game.Analysis),
) (a game.Analysis, err error) {
	if len(s.Legal()) == 0 {
		return a, game.ErrNoMove
	}
	err = p.use(ctx, func(d driver) error {
		a, err = d.Search(ctx, s, limits, report)
		return err
	})
	return a, err
}

// Move is a search, in a game that is not over, that ends by itself even with no
// limits. The player then takes as long as it usually does.
func (p *Player) Move(ctx context.Context, s game.State, limits game.Limits) (a game.Analysis, err error) {
	a, wasHit, err := p.ponderHit(ctx, s)
	if wasHit {
		return a, err
	}
	err = p.use(ctx, func(d driver) error {
		a, err = d.Move(ctx, s, limits)
		return err
	})
	return a, err
}

// Cleanup is a Move that cleans up as [game.Cleanup] does, or [errors.ErrUnsupported].
func (p *Player) Cleanup(ctx context.Context, s game.State, limits game.Limits) (a game.Analysis, err error) {
	err = p.use(ctx, func(d driver) error {
		a, err = d.Cleanup(ctx, s, limits)
		return err
	})
	return a, err
}

// DeadStones implements [game.DeadStoneFinder]. The error is [errors.ErrUnsupported] if
// the player has no opinion.
func (p *Player) DeadStones(ctx context.Context, s game.State) (dead []string, err error) {
	err = p.use(ctx, func(d driver) error {
		dead, err = d.DeadStones(ctx, s)
		return err
	})
	return dead, err
}

// NewGame implements [game.Engine].
func (p *Player) NewGame() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inGame = false
}

// Reseed is NewGame with another seed, for a player that uses randomness.
func (p *Player) Reseed(seed uint64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.inGame = false
	p.options.Seed = seed
}

// Describe returns what a running player calls itself, and the limits among
// those given that it cannot be told.
func (p *Player) Describe(limits game.Limits) (name string, unsupported []string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.driver == nil {
		return "", nil
	}
	return p.driver.Name(), p.driver.UnsupportedLimits(limits)
}

// Running reports whether the player has started, and is not known to have failed.
func (p *Player) Running() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.driver != nil
}

// Stderr returns what the program has written to its standard error since the
// last call, or the beginning and the end of that.
func (p *Player) Stderr() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.process != nil {
		fmt.Fprint(&p.stderr, p.process.Stderr())
	}
	return p.stderr.Take()
}

// Restart ends the program, which starts afresh on its next use.
func (p *Player) Restart() { p.quit(false) }

// Close ends the program for good, once any call in progress has returned.
func (p *Player) Close() { p.quit(true) }

func (p *Player) quit(permanently bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = p.closed || permanently
	_ = p.endPondering() // the program is to end anyway
	if p.process != nil && p.handshake == nil {
		p.process.Quit("quit")
	}
	p.kill()
}

// use runs f on a driver that is running and knows of the game.
func (p *Player) use(ctx context.Context, f func(driver) error) (err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closed {
		return fmt.Errorf("%s is closed", p.spec.Name)
	}
	if err := p.endPondering(); err != nil {
		return fmt.Errorf("%s: %w%s", p.spec.Name, err, p.kill())
	}
	// A search that is cancelled at once should still give a move.
	graceCtx, release := transport.WithGrace(ctx, time.Second)
	defer release()
	if p.driver == nil && p.handshake == nil {
		err = p.start()
	}
	if p.handshake != nil {
		select {
		case result := <-p.handshake:
			p.handshake = nil
			p.driver, err = result.driver, result.err
		case <-graceCtx.Done():
			return context.Cause(ctx) // a slow start goes on, for the next call
		}
	}
	if err != nil {
		return fmt.Errorf("%s %w: %w%s", p.spec.Name, ErrStart, err, p.kill())
	}

	if !p.inGame {
		err = p.driver.NewGame(graceCtx, p.options.Seed)
		p.inGame = err == nil
	}
	if err == nil {
		err = f(p.driver)
	}
	if err == nil || errors.Is(err, errors.ErrUnsupported) || p.process == nil {
		return err
	}
	return fmt.Errorf("%s: %w%s", p.spec.Name, err, p.kill())
}

func (p *Player) start() error {
	p.inGame = false
	if p.spec.Command == nil {
		return p.startBuiltIn()
	}
	return p.startProgram()
}

func (p *Player) startBuiltIn() (err error) {
	g := p.game
	if p.spec.Network != "" {
		g, err = g.WithNetwork(p.spec.Network)
		if err != nil {
			return err
		}
	}
	g, err = game.SetParameters(g, p.spec.Options)
	if err != nil {
		return err
	}
	p.driver = &builtIn{game: g, spec: p.spec, options: p.options}
	return nil
}

// startProgram runs an outside program, and begins the handshake in the background.
func (p *Player) startProgram() (err error) {
	gtpGame, speaksGTP := p.game.(game.GTPGame)
	if !speaksGTP && p.game.Info().USIVariant == "" {
		return fmt.Errorf("%s has no protocol for outside engines", p.game.Info().Title)
	}
	if speaksGTP && p.spec.Threads+p.spec.MemoryMB > 0 {
		return errors.New("GTP cannot set threads or memory: use the program's own flags")
	}

	ctx := context.Background()
	p.process, err = transport.StartWith(ctx, transport.Options{Dir: p.spec.Dir, Trace: p.Trace}, p.spec.Command...)
	if errors.Is(err, exec.ErrNotFound) && len(p.spec.Command) == 1 {
		return fmt.Errorf("%w; the built-in engines are %s and %s, and in Go %s", err, BuiltIn, levelRange, rankRange)
	}
	if err != nil {
		return err
	}

	options := p.spec.Options
	if p.spec.Ponder == "on" && !speaksGTP {
		options = append([][2]string{{"USI_Ponder", "true"}}, options...)
	}

	p.handshake = make(chan handshake, 1)
	timeout := cmp.Or(p.spec.Timeout, DefaultTimeout)
	// This ends when the program answers, times out or is killed.
	go func(process *transport.Process, resources game.EngineOptions, done chan<- handshake) {
		var result handshake
		if speaksGTP {
			result.driver, result.err = gtp.NewController(ctx, process, gtpGame, options, timeout)
		} else {
			result.driver, result.err = usi.NewController(ctx, process, p.game, resources, options, timeout)
		}
		done <- result
	}(p.process, p.options, p.handshake)
	return nil
}

// maxQuoted is how much of a program's standard error goes into a message, in bytes.
const maxQuoted = 300

// kill ends the program, and returns its standard error as the end of a message.
func (p *Player) kill() string {
	process := p.process
	p.driver = nil
	p.process = nil
	p.handshake = nil
	if process == nil {
		return ""
	}
	process.Close()
	text := process.Stderr()
	fmt.Fprint(&p.stderr, text)

	text = strings.TrimSpace(text)
	if text == "" {
		return ""
	}
	if len(text) > maxQuoted {
		text = strings.ToValidUTF8(text[:maxQuoted/2]+" ... "+text[len(text)-maxQuoted/2:], "")
	}
	return fmt.Sprintf("; it wrote %q", text)
}
