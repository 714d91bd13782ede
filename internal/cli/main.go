// Package cli is the command line: it runs the page's experiments, classifies images, trains models, and fits tables and networks.
package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"unicode"

	"github.com/alecthomas/kong"
	"gonum.org/v1/gonum/blas/blas64"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/fastblas"
	"example.com/polylab/core/training"
	"example.com/polylab/core/zoo"
)

type commands struct {
	Run      runCommand      `cmd:"" help:"Run an experiment from its link."`
	List     listCommand     `cmd:"" help:"List the experiments, their parameters and their tables."`
	Classify classifyCommand `cmd:"" help:"Read pictures, image sets and strokes with a model."`
	Train    trainCommand    `cmd:"" help:"Train a model and save it."`
	Fit      fitCommand      `cmd:"" help:"Fit a polynomial to a table by least squares."`
	Twin     twinCommand     `cmd:"" help:"Find the polynomial of a network from ONNX or PyTorch."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Polynomial regression against neural networks. Results go to standard output as CSV.

Examples:

	polylab run 'noise?data=fashion&kind=patch'
	polylab classify --model pen-poly4 photo.jpg
	polylab train --model poly2 --data mnist -o mine.safetensors
	polylab fit yield.csv --target Yield --degree 2`

// errReported ends a command that has already said what was wrong.
var errReported = errors.New("reported")

// exit is the panic by which kong's --help and --version end the program.
type exit int

// Main runs the program's arguments, and exits.
func Main() {
	blas64.Use(fastblas.Implementation{})
	// A reader that leaves, as head does, must not end work that has yet to be saved.
	signal.Ignore(syscall.SIGPIPE)
	os.Exit(polylab(os.Args[1:], os.Stdout, os.Stderr))
}

// polylab runs a command line and returns its exit status.
func polylab(args []string, stdout, stderr io.Writer) (status int) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case exit:
			status = int(cause)
		default:
			panic(cause)
		}
	}()
	if len(args) == 0 {
		args = []string{"--help"}
	}
	c := &console{stdout, stderr}
	parser := kong.Must(&commands{}, kong.Name("polylab"), kong.Description(description), lists(),
		kong.Writers(stdout, stderr), kong.Exit(func(status int) { panic(exit(status)) }), kong.ConfigureHelp(kong.HelpOptions{Compact: true}))
	command, err := parser.Parse(args)
	if err != nil {
		c.fail(fmt.Errorf("%w (see polylab --help)", err))
		return 2
	}
	err = command.Run(c)
	if errors.Is(err, syscall.EPIPE) {
		return statusOf(syscall.SIGPIPE)
	}
	if err != nil {
		c.fail(err)
		return 1
	}
	return 0
}

// lists returns what help texts and flags refer to as ${name}.
func lists() kong.Vars {
	return kong.Vars{
		"version": version(),
		"kinds":   strings.Join(training.Names(), ", "),
		"models":  strings.Join(zoo.Names(), ", "),
		"sources": strings.Join(dataset.Names(), ", "),
		"pen":     dataset.WithPen.Name,
	}
}

func version() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "polylab (unknown version)"
	}
	return "polylab " + info.Main.Version + " " + info.GoVersion
}

// console is where a command writes: results to out, and all else to err.
type console struct{ out, err io.Writer }

// say writes one line to standard error. Users' names cannot break the line or
// steer the terminal.
func (c *console) say(format string, args ...any) {
	fmt.Fprintln(c.err, strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, fmt.Sprintf(format, args...)))
}

func (c *console) fail(err error) {
	if !errors.Is(err, errReported) && !errors.Is(err, syscall.EPIPE) {
		c.say("polylab: %v", err)
	}
}
