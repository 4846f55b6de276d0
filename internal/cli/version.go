package cli

import "github.com/kishi/kishi/internal/release"

var version = release.Version
