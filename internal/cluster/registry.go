package cluster

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// A Member is a worker as the coordinator sees it.
type Member struct {
	Name, Kernel string
	Threads      int
	Tasks        int // results that were new or confirmed another's
	Joined, Seen time.Time
	Present      bool
}

// Rate returns the member's tasks a second, over its time in this run.
func (m Member) Rate() float64 {
	return float64(m.Tasks) / max(m.Seen.Sub(m.Joined), time.Millisecond).Seconds()
}

// A registry lists the workers of this run.
type registry struct {
	log              func(format string, args ...any)
	members          map[string]*Member
	present, threads int
}

// note registers a worker, or renews its lease.
func (r *registry) note(h request) {
	m := r.members[h.Worker]
	switch {
	case m == nil:
		m = &Member{Name: h.Worker, Kernel: h.Kernel, Threads: min(max(h.Threads, 1), maxWindow), Joined: time.Now()}
		r.members[m.Name] = m
		r.log("worker %s joined: kernel %s, threads %d", m.Name, m.Kernel, m.Threads)
	case !m.Present:
		r.log("worker %s is back", m.Name)
	}
	m.Seen = time.Now()
	r.setPresent(m, true)
}

// credit notes a result. After a restart, one may come before its worker's hello.
func (r *registry) credit(name string) {
	if m := r.members[name]; m != nil {
		m.Tasks++
		m.Seen = time.Now()
	}
}

// release notes that a worker has left, and reports whether the worker was present.
func (r *registry) release(name string) bool {
	m := r.members[name]
	if m == nil || !m.Present {
		return false
	}
	r.setPresent(m, false)
	return true
}

// expire marks as absent the workers that have been silent for a lease.
func (r *registry) expire(lease time.Duration) {
	for _, m := range r.members {
		if m.Present && time.Since(m.Seen) > lease {
			r.setPresent(m, false)
			r.log("worker %s fell silent; its tasks go to others", m.Name)
		}
	}
}

func (r *registry) setPresent(m *Member, present bool) {
	switch {
	case present && !m.Present:
		r.present++
		r.threads += m.Threads
	case !present && m.Present:
		r.present--
		r.threads -= m.Threads
	}
	m.Present = present
}

func (r *registry) list() []*Member {
	return slices.SortedFunc(maps.Values(r.members), func(a, b *Member) int { return cmp.Compare(a.Name, b.Name) })
}
