package judge

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
)

// A tool is a compiler or an interpreter on the user's PATH.
type tool struct {
	names []string // The first one that works is taken.
	// locate, unless nil, makes the tool print its own path, or the folder that it is installed in. What is on
	// the PATH may be the script of a version manager such as pyenv, which cannot run without the user's files.
	locate []string
	// cache names the variable for a folder where the compiler keeps its work. Go would need
	// many seconds without one. Only the compiler may write there, and it runs no student's code.
	cache string

	once     sync.Once
	path     string // empty if it is missing
	readable []string
}

// find looks for the tool only once, and reports whether it is there.
func (t *tool) find(ctx context.Context) bool {
	t.once.Do(func() {
		for _, name := range t.names {
			path, err := exec.LookPath(name)
			if err == nil && t.locate != nil {
				var printed []byte
				printed, err = exec.CommandContext(ctx, path, t.locate...).Output()
				path = strings.TrimSpace(string(printed))
			}
			if info, _ := os.Stat(path); err == nil && info != nil && info.IsDir() {
				t.readable = []string{path}
				path, err = exec.LookPath(filepath.Join(path, "bin", name))
			}
			if err == nil {
				t.path = path
				t.readable = append(t.readable, installationOf(path)...)
				return
			}
		}
	})
	return t.path != ""
}

// installationOf returns what an executable needs to read: itself and, if it is in a folder bin, the libraries
// beside that. It does not return the whole folder above bin, since that may be the user's home.
func installationOf(executable string) (paths []string) {
	target, _ := filepath.EvalSymlinks(executable)
	for _, file := range []string{executable, target} {
		paths = append(paths, file)
		if bin := filepath.Dir(file); filepath.Base(bin) == "bin" {
			for _, pattern := range []string{"bin", "lib", "lib64", "libexec", "include", "conf", "*-linux-gnu", "pyvenv.cfg"} {
				matches, _ := filepath.Glob(filepath.Join(filepath.Dir(bin), pattern))
				paths = append(paths, matches...)
			}
		}
	}
	return paths
}

// cacheFolder creates the folder for the tool's cache. It is apart from the one of the user's own builds.
func (t *tool) cacheFolder() (string, error) {
	folder, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	folder = filepath.Join(folder, "nqueens", "judge-"+t.names[0])
	return folder, os.MkdirAll(folder, 0o700)
}
