// The lists in this folder are what every later release must keep. The tests of
// commands.txt and routes.txt are in internal/cli and internal/web.
package api_test

import (
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

const module = "github.com/nqueens/nqueens"

func TestLibraryKeepsPromises(t *testing.T) {
	var offered []string
	compiled := importer.ForCompiler(token.NewFileSet(), "gc", openCompiled)
	for _, dir := range []string{".", "notation", "textbook", "gpu"} {
		// Reading the folder tells go test that a cached result depends on it.
		testkit.Must(os.ReadDir(filepath.Join("..", dir)))
		pkg, err := compiled.Import(path.Join(module, dir))
		testkit.Check(t, err)
		for _, name := range pkg.Scope().Names() {
			if object := pkg.Scope().Lookup(name); object.Exported() {
				offered = append(offered, describe(pkg.Name()+"."+name, object)...)
			}
		}
	}
	testkit.KeepsPromises(t, "library.txt", offered)
}

func openCompiled(importPath string) (io.ReadCloser, error) {
	list := exec.Command("go", "list", "-export", "-f", "{{.Export}}", importPath)
	list.Stderr = os.Stderr
	file, err := list.Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(file)))
}

// describe returns a line for an object, and one for each of its fields and methods.
func describe(name string, object types.Object) []string {
	switch object := object.(type) {
	case *types.Const:
		return []string{fmt.Sprintf("%s const %s = %s", name, spell(object.Type()), object.Val().ExactString())}
	case *types.Var:
		return []string{name + " var " + spell(object.Type())}
	case *types.TypeName:
		return append(describeType(name, object.Type()), describeMethods(name, object.Type())...)
	}
	return []string{name + " " + spell(object.Type())}
}

func describeType(name string, t types.Type) []string {
	fields, ok := t.Underlying().(*types.Struct)
	if !ok {
		return []string{name + " type " + spell(t.Underlying())}
	}
	lines := []string{name + " type struct"}
	for field := range fields.Fields() {
		if field.Exported() {
			lines = append(lines, name+"."+field.Name()+" field "+spell(field.Type()))
		}
	}
	return lines
}

func describeMethods(name string, t types.Type) (lines []string) {
	ofValue := types.NewMethodSet(t)
	for selection := range types.NewMethodSet(types.NewPointer(t)).Methods() {
		method, kind := selection.Obj(), "method"
		if ofValue.Lookup(method.Pkg(), method.Name()) == nil {
			kind = "pointer method"
		}
		if method.Exported() {
			lines = append(lines, fmt.Sprintf("%s.%s %s %s", name, method.Name(), kind, spell(method.Type())))
		}
	}
	return lines
}

func spell(t types.Type) string { return types.TypeString(withoutNames(t), (*types.Package).Name) }

// withoutNames drops the names of a function's parameters, which are free to change.
func withoutNames(t types.Type) types.Type {
	signature, ok := t.(*types.Signature)
	if !ok {
		return t
	}
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(token.NoPos, nil, "", withoutNames(v.Type())))
		}
		return types.NewTuple(vars...)
	}
	return types.NewSignatureType(nil, nil, nil, unnamed(signature.Params()), unnamed(signature.Results()), signature.Variadic())
}
