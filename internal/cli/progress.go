package cli

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// A progressBar shows how far a run has got, on a terminal only, and only once
// the run has lasted a second. It is not safe for concurrent use.
type progressBar struct {
	out     io.Writer
	started time.Time
	initial float64 // the share that was done before this run
	shown   bool
}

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
	const width = 30
	drawn := min(max(done, 0), 0.999) // The bar is never full while the run goes on.
	text := fmt.Sprintf("%4d%% |%-*s|  %s elapsed", int(100*drawn), width, strings.Repeat("█", int(width*drawn)),
		roughly(time.Since(p.started).Seconds()))
	if done > p.initial {
		text += ", ETA " + roughly(p.secondsLeft(done))
	}
	statusLine(p.out)(text)
	p.shown = true
}

// clear removes the bar, so that a line can be printed. The next show draws it again.
func (p *progressBar) clear() {
	if p.shown {
		statusLine(p.out)("")
	}
}
