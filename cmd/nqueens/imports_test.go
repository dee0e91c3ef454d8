package main

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

const module = "github.com/nqueens/nqueens"

// layers lists the packages from the top down, as docs/architecture.md does.
var layers = [][]string{
	{"cmd/nqueens"},
	{"internal/cli", "internal/web/site"},
	{"internal/web", "internal/cluster", "internal/bench", "internal/slides", "internal/judge"},
	{"internal/lesson", "internal/checkpoint", "internal/grade"},
	{"notation", "textbook", "gpu", "internal/bugs"},
	{"."},
	{"internal/count", "internal/enumerate", "internal/complete"},
	{"internal/count/plan", "internal/count/puzzle", "internal/count/cpu", "internal/count/opencl"},
	{"internal/count/checkerboard"},
	{"internal/count/cpu/kernel", "internal/atomicfile", "internal/bitset", "internal/picture",
		"internal/await", "internal/count/tuning", "internal/message", "internal/pattern", "internal/published",
		"internal/confine", "internal/testkit"},
}

func layerOf(dir string) int {
	return slices.IndexFunc(layers, func(layer []string) bool { return slices.Contains(layer, dir) })
}

func TestImportsPointDown(t *testing.T) {
	root := testkit.Root(t)
	testkit.Check(t, fs.WalkDir(os.DirFS(root), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			return err
		}
		if name := entry.Name(); dir != "." && (name[0] == '.' || name[0] == '_' || name == "testdata") {
			return fs.SkipDir // as the go command does
		}
		pkg, _ := build.ImportDir(filepath.Join(root, dir), 0) // a folder without Go has no imports
		if len(pkg.GoFiles) > 0 && layerOf(dir) < 0 {
			t.Errorf("package %s is in no layer; add it here and to docs/architecture.md", dir)
		}
		for _, imported := range pkg.Imports {
			if rest, ours := strings.CutPrefix(imported, module); ours && layerOf(path.Join(".", rest)) <= layerOf(dir) {
				t.Errorf("%s imports %s, which is not below it", dir, imported)
			}
		}
		return nil
	}))
}
