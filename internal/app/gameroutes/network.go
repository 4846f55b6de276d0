package gameroutes

import (
	"context"
	"errors"
	"io"
	"io/fs"

	"github.com/kishi/kishi/internal/app/opengame"
	"github.com/kishi/kishi/internal/app/server"
	"github.com/kishi/kishi/internal/baduk/network/install"
	"github.com/kishi/kishi/internal/baduk/network/model"
)

// networkStatus is the answer of every route of the Go network.
type networkStatus struct {
	install.Status
	Largest int64 `json:"largest"` // file, in bytes
	// Key names the page's message for the failure, and Detail is its cause.
	Key    string `json:"key,omitempty"`
	Detail string `json:"detail,omitempty"`
}

// networkRoutes let the page choose the Go network. It can name neither a path nor an address.
func networkRoutes(home *install.Home) []server.Route {
	action := func(name string, act func()) server.Route {
		return server.Post(name, func(context.Context, struct{}) (any, error) {
			act()
			return statusAfter(home, nil)
		})
	}
	return []server.Route{
		action("network/status", func() {}),
		action("network/download", home.Download),
		action("network/stop", home.Stop),
		server.Post("network/remove", func(context.Context, struct{}) (any, error) {
			return statusAfter(home, home.Remove(install.Search))
		}),
		server.Post("network/remove-human", func(context.Context, struct{}) (any, error) {
			return statusAfter(home, home.Remove(install.Human))
		}),
		server.LargeUpload("network/upload", model.MaxBytes, func(file io.Reader) (any, error) {
			return statusAfter(home, home.Install(file))
		}),
	}
}

// statusAfter returns the response to an action, given its error.
func statusAfter(home *install.Home, err error) (any, error) {
	if err != nil {
		return nil, &opengame.UserError{Key: networkKey(err), Err: err, Detailed: true}
	}
	status := networkStatus{Status: home.Status(), Largest: model.MaxBytes}
	if status.Failure != nil {
		status.Key = networkKey(status.Failure)
		status.Detail = status.Failure.Error()
	}
	return status, nil
}

// networkKey names the page's message for an error.
func networkKey(err error) string {
	_, isFileError := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, install.ErrOffline):
		return "network.offline"
	case errors.Is(err, install.ErrWrongFile):
		return "network.wrongFile"
	case isFileError:
		return "network.unsaved"
	}
	return "network.refused"
}
