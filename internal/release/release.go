// Package release says which release of Kishi a program is.
package release

import (
	"runtime/debug"
	"strings"
)

// Version returns that of the running program.
func Version() string {
	info, _ := debug.ReadBuildInfo()
	return VersionOf(info)
}

// VersionOf returns the module's version as the Go toolchain recorded it, or a
// placeholder for a build that has none.
func VersionOf(info *debug.BuildInfo) string {
	if info != nil && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
