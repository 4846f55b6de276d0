// Package version says which release of Kishi a program is.
package version

import (
	"runtime/debug"
	"strings"
)

// Current returns the module's version as the Go toolchain recorded it from the
// git tag, or a placeholder for a build that has none.
func Current() string {
	info, ok := debug.ReadBuildInfo()
	if ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
