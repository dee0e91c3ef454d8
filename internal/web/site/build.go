//go:build !js

// Site builds the page as a static site, which any file server can serve under any path:
//
//	go run ./internal/web/site FOLDER
//
// Compiled for WebAssembly, this same package is the program that answers the page's requests there.
package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/nqueens/nqueens/internal/web"
)

const thisPackage = "github.com/nqueens/nqueens/internal/web/site"

func main() {
	if len(os.Args) != 2 || strings.HasPrefix(os.Args[1], "-") {
		fmt.Fprintln(os.Stderr, "usage: go run ./internal/web/site FOLDER")
		os.Exit(2)
	}
	if err := build(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

// build writes the site's files into a folder. It leaves any other files there alone.
func build(folder string) error {
	files := map[string][]byte{}
	err := fs.WalkDir(web.Files(), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[entry.Name()], err = fs.ReadFile(web.Files(), path)
		}
		return err
	})
	if err != nil {
		return err
	}
	files["engine.bin"], err = compile()
	if err != nil {
		return err
	}
	root, err := goCommand("env", "GOROOT").Output()
	if err != nil {
		return err
	}
	files["wasm_exec.js"], err = os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib/wasm/wasm_exec.js"))
	if err != nil {
		return err
	}
	tags := fmt.Appendf(nil, "<meta http-equiv=\"Content-Security-Policy\" content=%q>\n"+
		"  <meta name=\"engine-bytes\" content=\"%d\">\n  <title>", web.StaticPolicy, len(files["engine.bin"]))
	files["index.html"] = bytes.Replace(files["index.html"], []byte("<title>"), tags, 1)

	err = os.MkdirAll(folder, 0o777)
	for name, content := range files {
		err = cmp.Or(err, os.WriteFile(filepath.Join(folder, name), content, 0o666))
	}
	return err
}

// compile returns this package as gzipped WebAssembly.
func compile() ([]byte, error) {
	scratch, err := os.MkdirTemp("", "nqueens-site")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	path := filepath.Join(scratch, "engine.wasm")
	if err := goCommand("build", "-trimpath", "-ldflags=-s -w", "-o", path, thisPackage).Run(); err != nil {
		return nil, fmt.Errorf("go build, which must run inside the repository: %w", err)
	}
	program, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, err = w.Write(program)
	err = cmp.Or(err, w.Close())
	return packed.Bytes(), err
}

func goCommand(args ...string) *exec.Cmd {
	cmd := exec.CommandContext(context.Background(), "go", args...)
	cmd.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	cmd.Stderr = os.Stderr
	return cmd
}
