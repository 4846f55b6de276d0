package cli

import (
	"runtime/debug"
	"strings"
)

// version returns the module's version as the Go toolchain recorded it, or a
// placeholder in a build that has none.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.HasPrefix(info.Main.Version, "v") {
		return info.Main.Version[1:]
	}
	return "0.0.0-dev"
}
