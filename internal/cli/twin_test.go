package cli

import (
	"math"
	"os"
	"strconv"
	"strings"
	"testing"
)

const networks = "../../testdata/networks/"

// numbersIn returns a column of CSV that has no quotes.
func numbersIn(csv string, column int) (numbers []float64) {
	for _, line := range strings.Split(strings.TrimSpace(csv), "\n")[1:] {
		x, _ := strconv.ParseFloat(strings.TrimSpace(strings.Split(line, ",")[column]), 64)
		numbers = append(numbers, x)
	}
	return numbers
}

func TestTwinPredictsBesideTheNetwork(t *testing.T) {
	data, _ := os.ReadFile(networks + "torch-tanh.csv")
	o := call("twin", networks+"torch-tanh.safetensors", "--activation=tanh", "--degree=9", "--data", networks+"torch-tanh.csv", "--table=predictions")
	if !strings.HasPrefix(o.out, "line,network,twin\n2,") {
		t.Fatalf("%+v", o)
	}
	network, twin := numbersIn(o.out, 1), numbersIn(o.out, 2)
	for i, want := range numbersIn(string(data), 3) {
		if math.Abs(network[i]-want) > 1e-5 || math.Abs(twin[i]-want) > 0.02 {
			t.Errorf("row %d: the network gives %g and the twin %g, for %g", i, network[i], twin[i], want)
		}
	}
}

func TestTwinsTables(t *testing.T) {
	named := write(t, ",Age,Dose,Year,Note\n0,20,1,5,a\n1,,2,6,b\n2,45,3.5,7,c\n3,61,2,9,d\n")
	for _, c := range []struct {
		args, start, note string
		rows              int
	}{
		{"torch-relu.onnx --degree=2", "term,coefficient\n1,", "", 10},
		{"torch-relu.onnx --degree=1 --data=" + named, "term,coefficient\n1,", "left out 1 rows", 4},
		{"softmax.onnx --degree=1", "term,coefficient,output\n", "softmax is left out", 16},
		{"softmax.onnx --degree=1 --table=predictions --data=" + named, "line,network,twin,output\n2,", "softmax", 12},
		{"square-f64.onnx --degree=30 --table=errors", "degree,monomials,error,agreement,data_error\n1,4,", "degree 4, and the twin is its exact", 4},
	} {
		o := call(append([]string{"twin"}, strings.Fields(networks+c.args)...)...)
		if !strings.HasPrefix(o.out, c.start) || strings.Count(o.out, "\n") != c.rows+1 || !strings.Contains(o.stderr, c.note) {
			t.Errorf("%s: %+v", c.args, o)
		}
	}
	if o := call("twin", networks+"torch-relu.onnx", "--degree=2", "--data", named); !strings.Contains(o.out, "\nAge*Dose,") {
		t.Errorf("the table's names are not used: %+v", o)
	}
}

func TestTwinRefusals(t *testing.T) {
	for args, want := range map[string]string{
		"torch-relu.safetensors --degree=2":                               "--activation",
		"torch-relu.onnx --degree=25":                                     "highest degree that fits is 20",
		"torch-relu.onnx --degree=2 --table=predictions":                  "--data",
		"torch-relu.onnx --degree=2 --data=" + write(t, "a,b\n1,2\n"):     "only 2 columns",
		"torch-relu.onnx --degree=2 --data=" + write(t, "a,b,c\n1,x,2\n"): `"b" is not of numbers`,
		"refused-conv.onnx --degree=2":                                    "refused-conv.onnx: the layer",
	} {
		call(append([]string{"twin"}, strings.Fields(networks+args)...)...).wantRefusal(t, want)
	}
}
