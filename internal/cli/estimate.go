package cli

import (
	"bufio"
	"fmt"
	"os"
	"strings"

	"example.com/polylab/core/lab"
	"example.com/polylab/internal/fault"
	"example.com/polylab/internal/parallel"
)

// Work of over noticeSeconds is announced, and work of over consentSeconds starts only when it is asked for.
const (
	noticeSeconds  = 60
	consentSeconds = 15 * 60
)

// wallSeconds estimates how long a plan takes on some cores, of which each task uses one.
func wallSeconds(plan lab.Plan, cores int) float64 {
	if plan.Tasks == 0 {
		return 0
	}
	rounds := (plan.Tasks + cores - 1) / cores
	return plan.Seconds * float64(rounds) / float64(plan.Tasks)
}

// admit settles whether studies may start, unless that is settled already.
func (s session) admit(studies ...lab.Study) error {
	seconds := 0.0
	for _, study := range studies {
		plan, err := study.PlanFor(s.link)
		if err == nil && !s.admitted[study.Name] { // running the study reports a fault
			seconds += wallSeconds(plan, parallel.Workers())
		}
		s.admitted[study.Name] = true
	}
	estimate := "this may take about " + roughly(seconds)
	switch {
	case seconds <= noticeSeconds:
	case seconds <= consentSeconds || s.consents:
		s.say("%s", estimate)
	case !s.confirm(estimate + ". Go ahead?"):
		return fault.Errorf("%s, so it was not started; add --yes to go ahead", estimate)
	}
	return nil
}

func roughly(seconds float64) string {
	const minute, hour, day = 60, 3600, 86400
	switch {
	case seconds < 1.5*minute:
		return "a minute"
	case seconds < 1.5*hour:
		return fmt.Sprintf("%.0f minutes", seconds/minute)
	case seconds < 2*day:
		return fmt.Sprintf("%.0f hours", seconds/hour)
	}
	return fmt.Sprintf("%.0f days", seconds/day)
}

// confirm asks a question at the terminal. Without one the answer is no.
func (c *console) confirm(question string) bool {
	if terminal(c.err) == nil || terminal(os.Stdin) == nil {
		return false
	}
	fmt.Fprint(c.err, question, " [y/N] ")
	line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // the end of input is a no
	answer := strings.ToLower(strings.TrimSpace(line))
	return answer == "y" || answer == "yes"
}
