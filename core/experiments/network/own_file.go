package network

import (
	"maps"
	"strconv"

	"example.com/polylab/core/input/netfile"
	"example.com/polylab/core/input/netfile/card"
	"example.com/polylab/core/lab/link"
	"example.com/polylab/core/lab/table"
)

// withFile returns a frame with its network as a file that PyTorch loads. The file
// depends on nothing but the run, so the twin's degree is not in its link.
func (s *studio) withFile(frame table.Result, r *run) table.Result {
	l, name := Experiment().Spec().Defaults(), s.values.Text("data")
	degree := l.Values["degree"]
	maps.Copy(l.Values, s.values)
	l.Values["steps"], l.Values["degree"] = strconv.Itoa(r.steps), degree

	curves, split := frame.Table(curvesTable.Name), "test_"
	if len(s.data.test) == 0 {
		split = "train_"
	}
	c := card.Card{
		Activation: s.sigma.String(), Link: l.String(), Data: name, Steps: r.steps, Tested: len(s.data.test),
		Accuracy: curves.Numbers(split + "accuracy")[curves.Len()-1], Loss: curves.Numbers(split + "loss")[curves.Len()-1],
	}
	for _, f := range s.features {
		c.Inputs = append(c.Inputs, f.Name)
	}
	for _, width := range s.hidden {
		name += "-" + strconv.Itoa(width)
	}
	file, err := netfile.Encode(r.net, c)
	if err != nil {
		return frame.WithProblems("training", err)
	}
	return frame.With(link.TrainedNetwork+name, file)
}
