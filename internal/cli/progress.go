package cli

import (
	"io"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
)

// A progressBar shows how far a run has got, on a terminal only, and only once
// the run has lasted a second. It is not safe for concurrent use.
type progressBar struct {
	out     io.Writer
	started time.Time
	initial float64 // the share that was done before this run
	bar     *progressbar.ProgressBar
}

const progressSteps = 1000

func newProgressBar(out io.Writer, initial float64) *progressBar {
	return &progressBar{out: out, started: time.Now(), initial: initial}
}

// secondsLeft projects the time to the end from the share that is done.
func (p *progressBar) secondsLeft(done float64) float64 {
	return time.Since(p.started).Seconds() * (1 - done) / (done - p.initial)
}

// show draws the share of the work that is done, from 0 to 1.
func (p *progressBar) show(done float64) {
	if time.Since(p.started) < time.Second {
		return
	}
	if p.bar == nil {
		// The library only renders the bar. On Windows it would not erase its line.
		p.bar = progressbar.NewOptions(progressSteps,
			progressbar.OptionSetWriter(io.Discard),
			progressbar.OptionSetWidth(30),
			progressbar.OptionSetPredictTime(false),
			progressbar.OptionSetElapsedTime(false),
			progressbar.OptionShowDescriptionAtLineEnd())
	}
	text := roughly(time.Since(p.started).Seconds()) + " elapsed"
	if done > p.initial {
		text += ", ETA " + roughly(p.secondsLeft(done))
	}
	// A bar that cannot be drawn is no reason to stop counting.
	_ = p.bar.Set(min(int(done*progressSteps), progressSteps-1))
	p.bar.Describe(text)
	statusLine(p.out)(strings.Trim(p.bar.String(), "\r"))
}

// clear removes the bar, so that a line can be printed. The next show draws it again.
func (p *progressBar) clear() {
	if p.bar != nil {
		statusLine(p.out)("")
	}
}
