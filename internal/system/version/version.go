// Package version says which release of Kishi a program is.
package version

import (
	"runtime/debug"
	"strings"
)

// Current returns the version of the running program.
func Current() string {
	info, _ := debug.ReadBuildInfo()
	return Of(info)
}

// Of returns the module's version as the Go toolchain recorded it, or a
// placeholder for a build that has none.
func Of(info *debug.BuildInfo) string {
	if info != nil && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
