// Package web holds the browser app, which is embedded as written.
//
// Start at app/js/main.js. The page draws what the server says and knows no rules.
// The main screen, of an open game, is in js/game, the panels beside its board in js/panels, and the
// other pages are listed in js/pages/pages.js. Text is in app/messages, and styles in app/css.
package web

import (
	"embed"
	"io/fs"
)

//go:embed app
var files embed.FS

// App returns the app's files, with index.html at the top.
func App() fs.FS {
	app, err := fs.Sub(files, "app")
	if err != nil {
		panic(err)
	}
	return app
}
