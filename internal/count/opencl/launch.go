package opencl

import (
	"math"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nqueens/nqueens/internal/count/checkerboard"
)

// A card that drives a display freezes it during a launch, and its driver kills a launch
// after a few seconds. But short launches are slow: at 8,192 groups each, an H200 lost 13%.
// So the four kernels that can take long are cut by their measured time.
//
// The time comes from the host's clock. OpenCL's own profiling is not used, since on
// Apple's GPUs it reports a fortieth of the true time (github.com/openmm/openmm/issues/2489).

// work is the size of a launch, or of one of its work-groups.
type work struct {
	kind kind
	// guess is the seconds that it would take on a slow device. It has to be in proportion
	// to the true time only within one kind.
	guess float64
}

// Launches of one kind run at about the same speed.
type kind struct {
	kernel kernel
	queens int
}

// A history is the guessed and the measured seconds of the recent launches of one kind.
type history struct {
	guessed, measured float64
	largest           float64 // the guess of the largest launch that has ever been timed
}

const (
	// growth is how many times as large a launch may be as the largest of its kind that was timed.
	// A guess can be far too low, so each kind starts with one group.
	growth = 4
	// recentSeconds is how much of the earlier launches a history remembers.
	recentSeconds = 0.3
	// slowFactor is how many times its usual time a launch may take to give each compute unit a group.
	slowFactor = 5
)

// A predictor predicts the time of launches on one device.
type predictor struct {
	busy      atomic.Int32 // queues that are at work, and so share the device's time
	mu        sync.Mutex
	histories map[kind]history
}

// predict returns the seconds of the device that w will take, and how many times w one launch may be.
func (p *predictor) predict(w work) (seconds, allowed float64) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.predictLocked(w), growth * p.histories[w.kind].largest / w.guess
}

func (p *predictor) predictLocked(w work) float64 {
	if recent, known := p.histories[w.kind]; known {
		return w.guess * recent.measured / recent.guessed
	}
	return w.guess
}

// record learns from commands that took some time together. It divides that time among
// them in proportion to their predictions.
func (p *predictor) record(commands []command, took time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	predicted := make([]float64, len(commands))
	total := 0.0
	for i, c := range commands {
		predicted[i] = p.predictLocked(c.work)
		total += predicted[i]
	}
	// A coarse clock can measure no time at all, from which nothing could be learned.
	seconds := max(took, time.Microsecond).Seconds() / float64(max(p.busy.Load(), 1))
	for i, c := range commands {
		if predicted[i] == 0 {
			continue
		}
		recent := p.histories[c.work.kind]
		kept := min(recentSeconds/recent.measured, 1)
		p.histories[c.work.kind] = history{
			guessed:  kept*recent.guessed + c.work.guess,
			measured: kept*recent.measured + seconds*predicted[i]/total,
			largest:  max(recent.largest, c.work.guess),
		}
	}
}

func newPredictor() *predictor { return &predictor{histories: map[kind]history{}} }

// runShort launches a kernel that is never long, with so many work-items.
func (j *job) runShort(k kernel, items int, args ...any) {
	if !j.stopped() {
		j.queue.setArgs(k, 0, args...)
		j.queue.launch(k, 0, j.groupsFor(items), command{})
	}
}

func (j *job) groupsFor(items int) int { return checkerboard.DivideUp(items, j.program.group) }

// A longRun is a kernel's work-groups, which may need several launches.
type longRun struct {
	kind
	groups      int
	nanoseconds int // a guess of what one group takes on one compute unit of a slow device
}

// runLong launches all of r.
func (j *job) runLong(r longRun, args ...any) {
	j.queue.setArgs(r.kernel, 0, args...)
	for first := 0; first < r.groups && !j.stopped(); {
		first += j.launchPart(r, first)
	}
}

// nextLaunch returns how many of r's groups suit the launch that starts with the first, and the
// command for it. It is a trial if it could have more, had a launch of that size been timed before.
func (j *job) nextLaunch(r longRun, first int) (groups int, c command, isTrial bool) {
	units := float64(j.program.device.computeUnits)
	each := work{r.kind, float64(r.nanoseconds) / 1e9 / units}
	seconds, allowed := j.queue.predictor.predict(each)
	fitting := j.tuning.launchTime.Seconds() / seconds
	// Fewer groups than compute units should take no less time. But a driver may
	// overstate its units, so a slow launch shrinks all the same, down to one group.
	fitting = max(fitting, min(units, slowFactor*fitting), 1)
	const slack = 1.5 // Without it, a very short launch could be left over.
	groups = r.groups - first
	if float64(groups) > slack*fitting {
		groups = int(math.Round(fitting))
	}
	groups = min(groups, launchGroups, checkerboard.DivideUp(r.groups, j.tuning.minLaunches))
	if isTrial = float64(groups) > allowed; isTrial {
		groups = max(int(allowed), 1)
	}
	c = command{work: work{r.kind, each.guess * float64(groups)}, isCut: float64(r.groups) > slack*fitting}
	return groups, c, isTrial
}

// launchPart launches as many of r's groups as suit one launch, and returns how many.
func (j *job) launchPart(r longRun, first int) int {
	j.queue.limitBacklog()
	groups, c, isTrial := j.nextLaunch(r, first)
	if isTrial { // It runs alone, so that its time is its own and is known before the next launch is sized.
		j.queue.finish()
		defer j.queue.finish()
	}
	if r.kernel == sparseJoin || r.kernel == denseJoin { // A join can have more work-items than ids.
		j.queue.setArgs(r.kernel, 0, first)
		first = 0
	}
	j.queue.launch(r.kernel, first, groups, c)
	return groups
}
