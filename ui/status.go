package ui

import (
	"math"

	"example.com/polylab/ui/act"
	"example.com/polylab/ui/figure"
	"example.com/polylab/ui/html"
	"example.com/polylab/ui/words"
)

// status is what a figure says about its work.
type status struct {
	// state is "idle", "running", "done" or "failed".
	state    string
	text     string
	progress float64
	// button labels the button that runs the figure, if there is one.
	button string
}

func (s *State) status(f figure.Figure) status {
	studies := s.planned(f)
	if f.Live != nil && len(studies) == 0 {
		return s.liveStatus(f)
	}
	var needs, owed []string
	phases, progress, jobs, seconds := map[phase]bool{}, 0.0, 0.0, 0.0
	var err error
	for _, study := range studies {
		j := s.jobs[s.key(study)]
		phases[j.phase] = true
		switch j.phase {
		case needless:
			continue
		case waiting:
			needs = append(needs, act.LabProgram)
		case asking:
			needs, seconds = append(needs, j.needs...), seconds+j.seconds
		case fetching:
			needs, seconds = append(needs, j.first()...), seconds+j.seconds
		case running:
			owed = append(owed, j.owed...)
		case finished:
			j.progress = 1
		case failed:
			err = j.err
		}
		progress, jobs = progress+j.progress, jobs+1
	}
	d, rest := s.assets.download(needs), s.assets.download(owed)
	var warning string
	if seconds > patience {
		warning = s.say("takes", "time", duration(s.catalog.Book.In(), seconds))
	}
	switch {
	case err != nil:
		return s.failure(err)
	case d.trouble != "" || phases[waiting] || phases[fetching]:
		return s.downloading(d)
	case rest.trouble != "":
		return s.downloading(rest)
	case rest.pending:
		return status{state: "running", text: s.say("streaming", "size", words.Megabytes(rest.total)), progress: progress / jobs}
	case phases[running] || phases[planning]:
		return status{state: "running", text: s.say("computing"), progress: progress / jobs}
	case phases[asking] && d.unasked > 0:
		return status{state: "idle", text: warning, button: s.say("download_and_run", "size", words.Megabytes(d.unasked))}
	case phases[asking]:
		return status{state: "idle", text: warning, button: s.say("run")}
	case phases[stopped]:
		return status{state: "idle", text: s.say("stopped"), button: s.say("run_again")}
	case phases[needless] && jobs == 0:
		return status{state: "idle"}
	case f.Manual || f.Extras&figure.Kept != 0:
		return status{state: "done", button: s.say("run_again")}
	}
	return status{state: "done"}
}

// duration spells a time of over a minute, roughly.
func duration(v words.Voice, seconds float64) string {
	if seconds < 2*3600 {
		return v.Say("minutes", "count", int(math.Ceil(seconds/60)))
	}
	return v.Say("hours", "count", int(math.Ceil(seconds/3600)))
}

func (s *State) failure(err error) status {
	return status{state: "failed", text: s.say("failed", "cause", s.catalog.Book.In().Fault(err)), button: s.say("retry")}
}

func (s *State) downloading(d download) status {
	if d.trouble != "" {
		return status{state: "failed", text: s.say("trouble." + d.trouble), button: s.say("retry")}
	}
	return status{state: "running", text: s.say("downloading", "size", words.Megabytes(d.total)), progress: float64(d.arrived) / float64(max(d.total, 1))}
}

// viewStatus keeps one button in one place, so that the focus stays on it from Run to Stop.
func (s *State) viewStatus(f figure.Figure, st status) *html.Node {
	action := html.El("button", html.Flag("hidden", true))
	if st.button != "" {
		action = html.Button(st.button, act.Run{Figure: f.Name}, html.Class("primary"))
	} else if st.state == "running" && len(s.planned(f)) > 0 {
		action = html.Button(s.say("stop"), Stop{f.Name})
	}
	alarm := ""
	if st.state == "failed" {
		alarm, st.text = st.text, ""
	}
	return html.El("div", html.Class("status"), action,
		html.El("progress", html.A("max", 100), html.A("value", int(100*st.progress)), html.A("aria-label", s.say("progress")),
			html.Flag("hidden", st.state != "running" || st.text == "")),
		html.El("span", st.text), html.El("span", html.Class("alarm"), html.A("role", "alert"), alarm))
}
