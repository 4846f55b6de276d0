package cli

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
	status := func(err error) (any, error) {
		if err != nil {
			return nil, &opengame.Refusal{Key: networkKey(err), Err: err, Detailed: true}
		}
		s := networkStatus{Status: home.Status(), Largest: model.MaxBytes}
		if s.Failure != nil {
			s.Key, s.Detail = networkKey(s.Failure), s.Failure.Error()
		}
		return s, nil
	}
	route := func(name string, act func()) server.Route {
		return server.Ask("network/"+name, func(context.Context, struct{}) (any, error) {
			act()
			return status(nil)
		})
	}
	return []server.Route{
		route("status", func() {}), route("download", home.Download), route("stop", home.Stop),
		server.Ask("network/remove", func(context.Context, struct{}) (any, error) { return status(home.Remove()) }),
		server.LargeUpload("network/upload", model.MaxBytes, func(file io.Reader) (any, error) { return status(home.Install(file)) }),
	}
}

func networkKey(err error) string {
	_, ofFile := errors.AsType[*fs.PathError](err)
	switch {
	case errors.Is(err, install.ErrOffline):
		return "network.offline"
	case errors.Is(err, install.ErrWrongFile):
		return "network.wrongFile"
	case ofFile:
		return "network.unsaved"
	}
	return "network.refused"
}
