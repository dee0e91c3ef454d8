package main

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

var (
	out        bytes.Buffer
	signatures = map[string]*ast.FuncType{}

	// These belong to the function that is being written.
	offsets map[string]int // of the arguments and results
	labels  int
)

// readDeclarations reads the signatures from the Go file that declares the functions.
func readDeclarations(path string) error {
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
	if err != nil {
		return err
	}
	for _, declaration := range file.Decls {
		if f, ok := declaration.(*ast.FuncDecl); ok {
			signatures[f.Name.Name] = f.Type
		}
	}
	return nil
}

// function writes the named function, which returns at the end of body.
func function(name string, body func()) {
	offsets, labels = map[string]int{}, 0
	size := layOut(signatures[name].Params, 0)
	if results := signatures[name].Results; results != nil {
		size = layOut(results, size)
	}
	fmt.Fprintf(&out, "\nTEXT ·%s(SB), NOSPLIT, $0-%d\n", name, size)
	scope(body)
	emit("RET")
}

// layOut gives offsets to fields, and returns the next one. It takes every field for
// a slice, a final bool or 8 bytes, and go vet reports any that is not.
func layOut(fields *ast.FieldList, offset int) int {
	for _, field := range fields.List {
		for _, name := range field.Names {
			offsets[name.Name] = offset
			switch kind := types.ExprString(field.Type); {
			case strings.HasPrefix(kind, "[]"):
				offsets[name.Name+"_base"], offsets[name.Name+"_len"] = offset, offset+8
				offset += 24
			case kind == "bool":
				offset++
			default:
				offset += 8
			}
		}
	}
	return offset
}

// argument returns the place of an argument or a result.
func argument(name string) string {
	offset, ok := offsets[name]
	if !ok {
		panic("no argument " + name)
	}
	return fmt.Sprintf("%s+%d(FP)", name, offset)
}

func number(name string) register { return copyOf(argument(name)) }
func base(name string) register   { return number(name + "_base") }
func length(name string) register { return number(name + "_len") }

// emit writes one instruction. An int operand is an immediate.
func emit(mnemonic string, operands ...any) {
	texts := make([]string, len(operands))
	for i, operand := range operands {
		texts[i] = fmt.Sprint(operand)
		if _, ok := operand.(int); ok {
			texts[i] = "$" + texts[i]
		}
	}
	fmt.Fprintf(&out, "\t%s\n", strings.TrimSpace(mnemonic+" "+strings.Join(texts, ", ")))
}

// A label is a place to jump to.
type label string

func newLabel(name string) label {
	labels++
	return label(fmt.Sprint(name, labels))
}

// here puts l before the next instruction.
func (l label) here() label {
	fmt.Fprintf(&out, "\n%s:\n", l)
	return l
}

// countDown runs body until left, which must be positive, has gone down to 0 by steps.
func countDown(name string, left register, step int, body func()) {
	top := newLabel(name).here()
	scope(body)
	emit("SUBS", step, left)
	emit("BGT", top)
}

// repeat runs body the given number of times, as a loop.
func repeat(name string, times int, body func()) {
	scope(func() { countDown(name, copyOf(times), 1, body) })
}

// cases writes body once for each value that selector can have, and runs the right one.
// Body may use selector's register for something else.
func cases(name string, selector register, values []int, body func(value int)) {
	starts, end := make([]label, len(values)), newLabel("end")
	for i, value := range values {
		starts[i] = newLabel(fmt.Sprint(name, value, "_"))
		emit("CMP", value, selector)
		emit("BEQ", starts[i])
	}
	emit("UNDEF")
	for i, value := range values {
		starts[i].here()
		scope(func() {
			selector.free()
			body(value)
		})
		emit("B", end)
	}
	end.here()
}
