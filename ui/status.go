package ui

import (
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
	if s.Link.Spec.Name == padChapter || f.Extras&figure.Teach != 0 {
		return s.padStatus(f)
	}
	var needs []string
	phases, progress, jobs := map[phase]bool{}, 0.0, 0.0
	var err error
	for _, study := range f.Studies {
		j := s.jobs[s.key(study)]
		phases[j.phase] = true
		switch j.phase {
		case needless:
			continue
		case waiting:
			needs = append(needs, LabProgram)
		case asking, fetching:
			needs = append(needs, j.bundledNeeds()...)
		case finished:
			j.progress = 1
		case failed:
			err = j.err
		}
		progress, jobs = progress+j.progress, jobs+1
	}
	switch d := s.download(needs); {
	case err != nil:
		return s.failure(err)
	case d.trouble != "" || phases[waiting] || phases[fetching]:
		return s.downloading(d)
	case phases[running] || phases[planning]:
		return status{state: "running", text: s.say("computing"), progress: progress / jobs}
	case phases[asking] && d.unasked > 0:
		return status{state: "idle", button: s.say("download_and_run", "size", words.Megabytes(d.unasked))}
	case phases[asking]:
		return status{state: "idle", button: s.say("run")}
	case phases[stopped]:
		return status{state: "idle", text: s.say("stopped"), button: s.say("run_again")}
	case phases[needless] && jobs == 0:
		return status{state: "idle"}
	case f.Manual:
		return status{state: "done", button: s.say("run_again")}
	}
	return status{state: "done"}
}

func (s *State) failure(err error) status {
	return status{state: "failed", text: s.say("failed", "cause", s.voice("").Fault(err)), button: s.say("retry")}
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
		action = button(st.button, "run", f.Name, html.Class("primary"))
	} else if st.state == "running" && len(f.Studies) > 0 && s.Link.Spec.Name != padChapter {
		action = button(s.say("stop"), "stop", f.Name)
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
