// Package release says which release of Kishi a program is.
package release

import (
	"runtime/debug"
	"strings"
)

// Version returns the module's version as the Go toolchain recorded it, or a
// placeholder in a build that has none.
func Version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
