package opencl

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"
)

// A sampler lets a job that is only being timed skip most of its work after a deadline.
type sampler struct {
	deadline time.Time
	skipped  time.Duration // what the skipped work would have taken
}

// Time returns how long Count takes. If that is more than limit, it is a projection from
// one step of each remaining loop.
func (c *Counter) Time(ctx context.Context, passes []Pass, limit time.Duration) (time.Duration, error) {
	start := time.Now()
	j := &job{Counter: c, ctx: ctx, sampler: &sampler{deadline: start.Add(limit)}}
	_, err := j.sum(passes)
	return j.clock().Sub(start), err
}

func (j *job) isLate() bool { return j.sampler != nil && time.Now().After(j.sampler.deadline) }

// clock waits for the device, and returns what the time would be had nothing been skipped.
func (j *job) clock() time.Time {
	j.queue.finish()
	return time.Now().Add(j.sampler.skipped)
}

// project supposes that the work that is left goes as fast as that done since start.
func (j *job) project(start time.Time, done, left float64) {
	j.sampler.skipped += time.Duration(float64(j.clock().Sub(start)) / done * left)
}

// each calls step for each number below count, until the job stops. The steps should be
// about equally long.
func (j *job) each(count int, step func(i int)) {
	j.eachShare(slices.Repeat([]float64{1 / float64(count)}, count), step)
}

// eachShare is like each, for steps that take the given shares of the time.
func (j *job) eachShare(shares []float64, step func(i int)) {
	var start time.Time
	if j.sampler != nil && len(shares) > 1 {
		start = j.clock()
	}
	done := 0.0
	for i := 0; i < len(shares) && !j.stopped(); i++ {
		if i > 0 && j.isLate() {
			j.project(start, done, 1-done)
			return
		}
		step(i)
		done += shares[i]
	}
}

// sampledRest reports whether it has timed a join's remaining groups by a sample of them.
// Some leaves rule out far more than others, so the launches start at random groups.
func (j *job) sampledRest(r longRun, first int) bool {
	if !j.isLate() {
		return false
	}
	if _, _, isTrial := j.nextLaunch(r, first); isTrial { // So small a launch would leave the device mostly idle.
		return false
	}
	const launches = 6
	start := j.clock()
	done := 0
	for i := 0; i < launches && done < r.groups-first; i++ {
		done += j.launchPart(r, first+rand.IntN(r.groups-first))
	}
	j.project(start, float64(done), float64(r.groups-first-done))
	return true
}
