package cli

import (
	"os"
	"os/signal"
	"syscall"
)

// statusOf is the exit status that a shell shows for a program ended by a signal.
func statusOf(s syscall.Signal) int { return 128 + int(s) }

// holdInterrupts puts off Ctrl-C and its like until release is called, so that what is being saved is saved whole.
func holdInterrupts() (release func()) {
	held := make(chan os.Signal, 1)
	for _, s := range []os.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(held, s)
		}
	}
	return func() {
		signal.Stop(held)
		if len(held) > 0 {
			os.Exit(statusOf((<-held).(syscall.Signal)))
		}
	}
}
