package cli

import (
	"encoding/csv"
	"strconv"

	"example.com/polylab/core/dataset"
	"example.com/polylab/core/input/imageset"
	"example.com/polylab/core/lab/table"
	"example.com/polylab/core/model"
	"example.com/polylab/core/picture"
)

type classifyCommand struct {
	Model string   `required:"" placeholder:"MODEL" help:"A model file, or a bundled name: ${models}."`
	Files []string `arg:"" name:"file" help:"Pictures, IDX, NumPy arrays, CSV or strokes, gzipped or not, or folders or zips of them; - is standard input."`
	Boxes bool     `help:"Add row,left,top,width,height: where each symbol is, in a picture of several."`
	imageFlags
}

func (classifyCommand) Help() string {
	return `Prints file,index,prediction and a score for each class. A picture of several symbols gets a line for each, in reading order. Where there are labels, accuracy by class goes to standard error.

Examples:

	polylab classify --model pen-poly4 photos/*.jpg
	polylab classify --model mnist-cnn t10k-images-idx3-ubyte.gz
	polylab classify --model mine.safetensors --transpose emnist-test.csv`
}

func (cmd classifyCommand) Run(c *console) (failure error) {
	saved, err := openModel(cmd.Model)
	if err != nil {
		return err
	}
	cmd.greys = saved.Origin.Greys
	classes := saved.Model.Classes()
	out, tally, headed := csv.NewWriter(c.out), imageset.NewTally(classes), false
	var scores []float32
	collect := collectAfterLarge()
	bar := c.progress("classifying")
	score := func(images []uint8, tones dataset.Tones) { scores = append(scores, saved.For(tones).Scores(images)...) }
	for part := range cmd.read(cmd.Files, score, bar.tell) {
		bar.remove()
		for _, err := range part.Faults() {
			c.fail(err)
			failure = errReported
		}
		if part.Err == nil {
			if part.Kind == imageset.Picture {
				scores = saved.Model.Scores(part.Seen(saved.Form()).Images)
			}
			tally.Add(part.Set, scores)
			if err := cmd.writeAnswers(out, !headed, part, classes, scores); err != nil {
				return err
			}
			headed = true
		}
		if scores = scores[:0]; part.Kind == imageset.Picture {
			collect() // or two large pictures would be in memory at once
		}
	}
	c.sayAccuracy(tally, len(classes))
	return failure
}

// writeAnswers streams its rows: a table of them all would take more memory than the scores.
func (cmd classifyCommand) writeAnswers(out *csv.Writer, header bool, part imageset.Part, classes []string, scores []float32) error {
	row := []string{"file", "index", "prediction"}
	for _, class := range classes {
		row = append(row, "score_"+class)
	}
	if cmd.Boxes {
		row = append(row, "row", "left", "top", "width", "height")
	}
	if header {
		_ = out.Write(row) // out.Error reports it
	}
	for i, n := 0, len(classes); i*n < len(scores) && out.Error() == nil; i++ {
		own := scores[i*n : (i+1)*n]
		row = append(row[:0], table.Inert(part.File.Name), strconv.Itoa(part.Index(i)), table.Inert(classes[model.Best(own)]))
		for _, score := range own {
			row = append(row, strconv.FormatFloat(float64(score), 'g', -1, 32))
		}
		if cmd.Boxes {
			row = append(row, placeCells(part.Sheet.Places, i)...)
		}
		_ = out.Write(row)
	}
	out.Flush()
	return out.Error()
}

// placeCells says where the i-th symbol of a picture is. They are empty for any other image.
func placeCells(places []picture.Place, i int) []string {
	cells := make([]string, 5)
	if places != nil {
		box := places[i].Box
		for k, n := range []int{places[i].Row, box.Min.X, box.Min.Y, box.Dx(), box.Dy()} {
			cells[k] = strconv.Itoa(n)
		}
	}
	return cells
}

func (c *console) sayAccuracy(tally *imageset.Tally, known int) {
	for i, row := range tally.Rows {
		if i >= known {
			c.say("class %s: accuracy 0 (0 of %d); the model has no such class", row.Label, row.Images)
		} else if row.Images > 0 {
			c.say("class %s: accuracy %.4f (%d of %d)", row.Label, float64(row.Correct)/float64(row.Images), row.Correct, row.Images)
		}
	}
	if correct, images := tally.Total(); images > 0 {
		c.say("all classes: accuracy %.4f (%d of %d)", float64(correct)/float64(images), correct, images)
	}
}
