package design

import (
	"os"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/kishi/kishi/internal/tools/testenv"
)

// Checking types finds what a build would, in a tenth of the time that SQLite takes to compile.
func TestOtherPlatformsTypeCheck(t *testing.T) {
	if testing.Short() {
		t.Skip("it reads every library")
	}
	for system, processor := range map[string]string{"windows": "amd64", "darwin": "arm64"} {
		loaded, err := packages.Load(&packages.Config{
			Mode: packages.NeedName | packages.NeedImports | packages.NeedDeps | packages.NeedTypes,
			Dir:  testenv.Root(),
			Env:  append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=0"),
		}, "./...")
		if err != nil || len(loaded) == 0 {
			t.Fatalf("%s: %d packages, %v", system, len(loaded), err)
		}
		for p := range packages.Postorder(loaded) {
			for _, fault := range p.Errors {
				t.Errorf("%s: %v", system, fault)
			}
		}
	}
}
