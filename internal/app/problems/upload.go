package problems

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/records/record"
	"github.com/kishi/kishi/internal/system/store"
)

// The limits of an upload.
const (
	maxProblems    = 50_000
	maxProblemSize = 1 << 20 // bytes
	maxErrors      = 20
	maxNameLength  = 200 // characters
)

var errTooLarge = fmt.Errorf("an upload can hold %d problems, and %d MB of them", maxProblems, record.MaxSize>>20)

// Added is the result of an upload.
type Added struct {
	Set    string   `json:"set"`
	Added  int      `json:"added"`
	Failed int      `json:"failed"`
	Errors []string `json:"errors"` // why the first few failed
}

// Destination is the set that an upload goes to.
type Destination struct {
	Set   string // or "" for a new one
	Title string // of a new one, which is otherwise named for the file
}

// Upload stores the problems of a file, a collection or an archive. It fails only if none can be read.
func (svc *Service) Upload(into Destination, name string, body io.Reader) (*Added, error) {
	id, err := strconv.ParseInt(cmp.Or(into.Set, "0"), 10, 64)
	if err != nil {
		return nil, errNoProblem
	}
	name = truncateName(path.Base(cmp.Or(name, "problems")))
	added := &Added{Errors: []string{}}
	type sortable struct {
		store.Problem
		order string
	}
	var all []sortable
	size := 0
	reader := record.Reader{Games: svc.games}
	for found, err := range reader.ReadFiles(reader.Walker(nil).Unpack(name, body)) {
		var stored store.Problem
		if err == nil {
			stored, err = svc.problemOf(found)
		}
		if err != nil {
			added.Failed++
			if added.Failed <= maxErrors {
				added.Errors = append(added.Errors, err.Error())
			}
			continue
		}
		size += len(stored.SGF)
		if size > record.MaxSize || len(all) == maxProblems {
			return nil, uploadError(errTooLarge)
		}
		all = append(all, sortable{stored, naturalOrder(found.File.Path)})
	}

	if len(all) == 0 {
		return nil, uploadError(errors.New(cmp.Or(strings.Join(added.Errors, "\n"), "it holds no record")))
	}
	slices.SortStableFunc(all, func(a, b sortable) int { return cmp.Compare(a.order, b.order) })
	var problems []store.Problem
	for _, p := range all {
		problems = append(problems, p.Problem)
	}

	title := extension.ReplaceAllString(name, "$1")
	if into.Title != "" {
		title = truncateName(path.Base(into.Title))
	}
	id, err = svc.db.AddProblems(id, title, problems)
	if err != nil {
		return nil, saveError(err)
	}
	added.Set = strconv.FormatInt(id, 10)
	added.Added = len(problems)
	return added, nil
}

func (svc *Service) problemOf(found record.Found) (store.Problem, error) {
	p := store.Problem{Name: found.Info().Name, SGF: found.SGF()}
	if p.Name == "" {
		p.Name = extension.ReplaceAllString(path.Base(found.File.Path), "$1")
		if found.Number > 1 {
			p.Name += fmt.Sprint(" · ", found.Number)
		}
	}
	p.Name = truncateName(p.Name)
	if len(p.SGF) > maxProblemSize {
		return p, fmt.Errorf("%s: a problem can be at most %d MB", found.Name(), maxProblemSize>>20)
	}
	e, err := Parse(svc.kinds, found.Record)
	if err == nil && e.Check != nil {
		err = e.Check()
	}
	if err != nil {
		return p, fmt.Errorf("%s: %w", found.Name(), err)
	}
	return p, nil
}

func uploadError(err error) error {
	return &opengame.UserError{Key: "trainer.unreadable", Err: err, Detailed: true}
}

func truncateName(name string) string {
	return fmt.Sprintf("%.*s", maxNameLength, strings.ToValidUTF8(name, "\uFFFD"))
}

var (
	extension = regexp.MustCompile(`(?i)(.)\.(sgf|kifu?|csa|zip|tgz|tar\.gz)$`)
	digits    = regexp.MustCompile(`\d+`)
)

// naturalOrder returns a key by which "2.sgf" comes before "10.sgf".
func naturalOrder(name string) string {
	return digits.ReplaceAllStringFunc(strings.ToLower(name), func(number string) string {
		return fmt.Sprintf("%012s", number)
	})
}

// Delete removes an uploaded set, and the progress in it.
func (svc *Service) Delete(set string) error {
	id, err := strconv.ParseInt(set, 10, 64)
	if err != nil {
		return errNoProblem
	}
	return saveError(svc.db.DeleteProblems(id))
}
