//go:build !js

package chapters

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"example.com/polylab/core/experiments"
	"example.com/polylab/core/lab"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/words"
)

// contract is what a chapter's view may rely on: its experiment's declarations, and its words.
type contract struct {
	lab.Experiment
	shapes map[string]table.Shape
	book   *words.Book
}

func contracts(t *testing.T) (all []contract) {
	book := englishBook(t)
	for i, e := range experiments.All() {
		if i >= len(All()) || All()[i].Name != e.Name || len(All()) != len(experiments.All()) {
			t.Fatalf("the chapters and the experiments differ at %s", e.Name)
		}
		c := contract{e, map[string]table.Shape{}, book}
		for _, study := range e.Studies {
			for _, shape := range study.Tables {
				c.shapes[shape.Name] = shape
			}
		}
		all = append(all, c)
	}
	return all
}

// A figure names only what its experiment declares, and can be drawn before there are any rows.
func TestFiguresKeepTheContract(t *testing.T) {
	for i, c := range contracts(t) {
		for _, f := range All()[i].Figures {
			t.Run(c.Name+"/"+f.Name, func(t *testing.T) { c.checkFigure(t, f) })
		}
	}
}

func (c contract) checkFigure(t *testing.T, f figure.Figure) {
	l, voice := c.Spec().Defaults(), c.book.In(c.Name, f.Name)
	phrases := []string{"name", "question", "title"}
	var empty table.Result
	for _, name := range f.Studies {
		i := slices.IndexFunc(c.Studies, func(s lab.Study) bool { return s.Name == name })
		if i < 0 {
			t.Fatalf("there is no study %q", name)
		}
		for _, shape := range c.Studies[i].Tables {
			empty.Tables = append(empty.Tables, shape.New())
		}
	}
	if f.Studies != nil && f.Tables == nil {
		t.Error("it has no numbers to export")
	}
	for _, name := range f.Tables {
		if empty.Table(name) == nil {
			t.Errorf("its studies have no table %q", name)
		}
	}
	for _, name := range slices.Concat(f.Controls, f.More) {
		if _, err := l.Spec.Param(name); err != nil {
			t.Error(err)
		}
		phrases = append(phrases, "param."+name)
	}
	for _, preset := range f.Offered(l.Values) {
		if _, err := l.Apply(preset.Query); err != nil {
			t.Error(err)
		}
		phrases = append(phrases, "preset."+preset.Name)
	}
	for _, key := range phrases {
		if voice.Or(key, "") == "" {
			t.Errorf("there is no phrase %q", key)
		}
	}
	context := figure.Context{Voice: voice, Values: l.Values, Live: l.Values}
	if drawn := fmt.Sprint(f.Draw(context)); strings.Contains(drawn, words.Missing) {
		t.Errorf("it lacks a phrase: %s", drawn)
	}
	// A view may take a table's presence to mean that it has rows, so only a wrong name counts here.
	defer func() {
		if cause, named := recover().(string); named {
			t.Error(cause)
		}
	}()
	context.Result = empty
	f.Draw(context)
}

// Every name that a chapter's files spell out is declared, on whatever branch it is read.
func TestSourceKeepsTheContract(t *testing.T) {
	for _, c := range contracts(t) {
		files, _ := filepath.Glob(c.Name + "*.go")
		files = slices.DeleteFunc(files, func(name string) bool { return strings.HasSuffix(name, "_test.go") })
		if len(files) == 0 {
			t.Errorf("no file is named for the chapter %s", c.Name)
		}
		for _, name := range files {
			for _, fault := range c.misspelt(t, name, nil) {
				t.Error(fault)
			}
		}
	}
}

func TestMisspellingsAreFound(t *testing.T) {
	const source = `package p
	func draw(c Context) {
		t := c.Table("curve").Where("batch", 1)
		t.Numbers("maen")
		t.Numbers("lead")
		c.Table("kurve")
		c.Values.Int("sise")
		c.Say("gane")
		t.Numbers("single"); c.Table("mistakes").Numbers("lead"); c.Values.Int("size"); c.Say("gain")
	}`
	all := contracts(t)
	train := all[slices.IndexFunc(all, func(c contract) bool { return c.Name == "train" })]
	if faults := train.misspelt(t, "sample.go", source); len(faults) != 5 {
		t.Errorf("found %q", faults)
	}
}

// misspelt lists the literals in a file that are given as a table, column, parameter or phrase, and are none.
func (c contract) misspelt(t *testing.T, name string, source any) (faults []string) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, name, source, 0)
	if err != nil {
		t.Fatal(err)
	}
	for _, declaration := range file.Decls {
		tables := tableVariables(declaration)
		for node := range ast.Preorder(declaration) {
			receiver, method, literal := methodCall(node)
			if literal != "" && !c.declares(tableOf(receiver, tables), method, literal) {
				faults = append(faults, fmt.Sprintf("%s: %s(%q) names nothing in %s", positions.Position(node.Pos()), method, literal, c.Name))
			}
		}
	}
	return faults
}

// declares judges the first argument of a method. The receiver is the named table or, with no name, anything.
func (c contract) declares(tableName, method, name string) bool {
	_, err := c.Spec().Param(name)
	isParam, isColumn := err == nil, false
	for _, shape := range c.shapes {
		isColumn = isColumn || shape.Has(name) && (tableName == "" || tableName == shape.Name)
	}
	switch method {
	case "Table":
		return c.shapes[name].Name != ""
	case "Numbers", "Where", "Groups":
		return isColumn
	case "Texts":
		return isColumn || isParam && tableName == ""
	case "Text", "Int", "Ints", "Float", "Floats", "On", "Hides", "Menu", "Control":
		return isParam
	case "Say":
		for key := range c.book.Phrases {
			if strings.HasSuffix(key, "."+name) && (strings.HasPrefix(key, c.Name+".") || key == "page."+name) {
				return true
			}
		}
		return false
	}
	return true
}

// methodCall takes apart a call such as x.M("literal"). The literal is empty if the argument is none.
func methodCall(node ast.Node) (receiver ast.Expr, method, literal string) {
	call, isCall := node.(*ast.CallExpr)
	if !isCall || len(call.Args) == 0 {
		return nil, "", ""
	}
	selector, isMethod := call.Fun.(*ast.SelectorExpr)
	if !isMethod {
		return nil, "", ""
	}
	literal, _ = strconv.Unquote(types.ExprString(call.Args[0]))
	return selector.X, selector.Sel.Name, literal
}

// tableOf names the table that an expression is some rows of, if that can be seen.
func tableOf(e ast.Expr, variables map[string]string) string {
	if variable, ok := e.(*ast.Ident); ok {
		return variables[variable.Name]
	}
	receiver, method, literal := methodCall(e)
	switch method {
	case "Table":
		return literal
	case "Where", "Pick":
		return tableOf(receiver, variables)
	}
	return ""
}

// tableVariables names the table in each variable of a function that only ever holds one.
func tableVariables(function ast.Node) map[string]string {
	tables := map[string]string{}
	for node := range ast.Preorder(function) {
		assignment, ok := node.(*ast.AssignStmt)
		for i := 0; ok && len(assignment.Lhs) == len(assignment.Rhs) && i < len(assignment.Lhs); i++ {
			variable, name := types.ExprString(assignment.Lhs[i]), tableOf(assignment.Rhs[i], tables)
			if earlier, seen := tables[variable]; seen && earlier != name {
				name = ""
			}
			tables[variable] = name
		}
	}
	return tables
}
