package examples_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Another module cannot name an internal type, so no exported declaration of a library package may use one.
func TestLibrariesExportNoInternalType(t *testing.T) {
	for _, library := range []string{"classifier", "embedding", "matrix", "ontology"} {
		names, _ := filepath.Glob("../" + library + "/*.go")
		if len(names) == 0 {
			t.Fatalf("no source in %s", library)
		}
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			internal := map[string]bool{}
			for _, spec := range file.Imports {
				internal[path.Base(strings.Trim(spec.Path.Value, `"`))] = strings.Contains(spec.Path.Value, "/internal/")
			}
			ast.FileExports(file)
			ast.Inspect(file, func(node ast.Node) bool {
				if id, ok := node.(*ast.Ident); ok && internal[id.Name] {
					t.Errorf("%s exports a type of the internal package %s", name, id.Name)
				}
				_, isBody := node.(*ast.BlockStmt)
				return !isBody
			})
		}
	}
}
