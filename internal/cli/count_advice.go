package cli

import (
	"fmt"
	"time"
)

// showWithAdvice returns a function that shows progress on a bar. If the count turns
// out to be long, the function also mentions --checkpoint and --kernel gpu, once.
func showWithAdvice(bar *progressBar, onGPU bool) func(done float64) {
	const long = 10 * time.Minute
	advice := "nqueens: this count will take over ten minutes; with --checkpoint FILE it can be stopped and resumed"
	settlingTime := 2 * time.Second // The speed of the first moments says little about the rest.
	if onGPU {
		settlingTime = 30 * time.Second // The driver may have to compile first.
	} else {
		advice += ", and --kernel gpu may be much faster"
	}
	advised := false
	return func(done float64) {
		if !advised && time.Since(bar.started) >= settlingTime && bar.secondsLeft(done) >= long.Seconds() {
			advised = true
			bar.clear()
			fmt.Fprintln(bar.out, advice)
		}
		bar.show(done)
	}
}
