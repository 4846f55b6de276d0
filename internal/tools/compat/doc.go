// Package compat has only tests, which open a sample of every format that Kishi has released.
//
// Kishi wrote the files in testdata, from games between its own levels. The networks' weights
// follow a short formula, so that they pack to a few kilobytes. Never make a sample again: a
// new version of a format adds one beside it. docs/reference/formats.md lists them.
package compat
