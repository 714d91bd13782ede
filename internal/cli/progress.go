package cli

import (
	"io"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

// bar shows progress if standard error is a terminal.
type bar struct {
	terminal *os.File
	doing    string
	drawn    *progressbar.ProgressBar
}

func (c *console) progress(doing string) *bar { return &bar{terminal: terminal(c.err), doing: doing} }

// terminal returns a stream's file if it is a terminal, and otherwise nil.
func terminal(stream io.Writer) *os.File {
	if f, ok := stream.(*os.File); ok && term.IsTerminal(int(f.Fd())) {
		return f
	}
	return nil
}

// show takes the fraction that is done. A bar that cannot be drawn is no reason to stop the work.
func (b *bar) show(done float64) {
	const steps = 1000
	if b.drawn == nil && b.terminal != nil && done < 1 {
		b.drawn = progressbar.NewOptions(steps, progressbar.OptionSetWriter(b.terminal), progressbar.OptionSetDescription(b.doing),
			progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	}
	if b.drawn != nil {
		_ = b.drawn.Set(int(done * steps))
	}
}

// tell is show as a progress.Func.
func (b *bar) tell(done float64) error {
	b.show(done)
	return nil
}

// remove clears the bar until the next show.
func (b *bar) remove() {
	if b.drawn != nil {
		_ = b.drawn.Finish()
		b.drawn = nil
	}
}
