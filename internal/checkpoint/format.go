// Package checkpoint keeps the finished tasks of a count on disk, and reads them
// back to resume, merge and audit it.
//
// A checkpoint is text that is only ever appended to:
//
//	nqueens checkpoint format=1 n=N plan=V fingerprint=F tasks=T  CHECKSUM
//	run TIME part=I/K release=R [audit seed=S]                    CHECKSUM
//	TASK COUNT KERNEL[+turned] [WORKER]                           CHECKSUM
//	time TIME [cost=C]                                            CHECKSUM
//
// A line's checksum covers the header and that line, but no other. So a line
// cannot stray into another count's file, and deleting a damaged or distrusted
// line costs that one task. docs/long-runs.md specifies the format, which every
// release must go on reading.
package checkpoint

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/nqueens/nqueens/internal/count"
	"github.com/nqueens/nqueens/internal/count/plan"
)

const (
	format     = 1
	magic      = "nqueens checkpoint"
	headerText = magic + " format=%d n=%d plan=%d fingerprint=%s tasks=%d"
	timeLayout = "2006-01-02T15:04:05.000Z"

	// turnedSuffix follows the kernel's name in the record of a turned task. A release that
	// does not know it sees a repeat of the task, and still insists that the counts agree.
	turnedSuffix = "+turned"

	maxLine = 512
	maxName = 100
)

// An Identity says which count a file or a message belongs to, and how its
// tasks are numbered.
type Identity struct {
	N           int    `json:"n"`
	PlanVersion int    `json:"plan"`
	Fingerprint string `json:"fingerprint"`
	Tasks       int    `json:"tasks"`
}

// Identify returns the identity of a plan.
func Identify(p *plan.Plan) Identity {
	return Identity{p.N(), plan.Version, p.Fingerprint(), p.Len()}
}

// UncheckedPlan builds the plan of id's version and size. A release that changes the plan
// gives it a new version, and must go on building the earlier versions here.
func (id Identity) UncheckedPlan() (*plan.Plan, error) {
	if id.PlanVersion != plan.Version {
		return nil, fmt.Errorf("this release does not know plan version %d; upgrade nqueens", id.PlanVersion)
	}
	return plan.New(id.N)
}

// Plan builds the plan that id names, and checks its fingerprint.
func (id Identity) Plan() (*plan.Plan, error) {
	p, err := id.UncheckedPlan()
	if err != nil {
		return nil, err
	}
	if ours := Identify(p); ours != id {
		return nil, fmt.Errorf("its plan has fingerprint %s and %d tasks, but this build's has %s and %d; "+
			"use the build that began the count", id.Fingerprint, id.Tasks, ours.Fingerprint, ours.Tasks)
	}
	return p, nil
}

// A Record is a finished task.
type Record struct {
	Task   int
	Count  uint64
	Kernel string
	Worker string     // empty outside a cluster
	Route  count.Mode // Direct or Turned
}

// Source says what computed r.
func (r Record) Source() string {
	if r.Worker == "" {
		return "kernel " + r.kernelAndRoute()
	}
	return fmt.Sprintf("worker %s, kernel %s", r.Worker, r.kernelAndRoute())
}

func (r Record) kernelAndRoute() string {
	if r.Route == count.Turned {
		return r.Kernel + turnedSuffix
	}
	return r.Kernel
}

// OtherRoute returns the route by which a second count can confirm r.
func (r Record) OtherRoute() count.Mode {
	if r.Route == count.Turned {
		return count.Direct
	}
	return count.Turned
}

// IsName reports whether name can stand for a kernel or a worker in a record.
func IsName(name string) bool {
	return name != "" && len(name) <= maxName && !strings.ContainsFunc(name, outsideNames)
}

// Name makes a name of any text that is not empty.
func Name(text string) string {
	name := strings.Map(func(r rune) rune {
		if outsideNames(r) {
			return '_'
		}
		return r
	}, text)
	return name[:min(len(name), maxName)]
}

func outsideNames(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && !strings.ContainsRune("._+-", r)
}

// A checksum is the CRC that each line's own CRC continues from: the header's for
// the lines of a count, and 0 for the header itself.
type checksum uint32

const checksumLen = len(" 01234567")

func (s checksum) sum(text []byte) uint32 { return crc32.Update(uint32(s), crc32.IEEETable, text) }

// line returns text with its checksum and newline.
func (s checksum) line(text []byte) []byte { return fmt.Appendf(text, " %08x\n", s.sum(text)) }

// verify returns the text of a line whose checksum is right.
func (s checksum) verify(line []byte) (text []byte, ok bool) {
	if len(line) <= checksumLen || len(line) > maxLine {
		return nil, false
	}
	text, written := line[:len(line)-checksumLen], line[len(line)-checksumLen:]
	sum := s.sum(text)
	for i := checksumLen - 1; i > 0; i, sum = i-1, sum>>4 {
		if written[i] != "0123456789abcdef"[sum&15] {
			return nil, false
		}
	}
	return text, written[0] == ' '
}

func (id Identity) text() []byte {
	return fmt.Appendf(nil, headerText, format, id.N, id.PlanVersion, id.Fingerprint, id.Tasks)
}

func (id Identity) header() []byte { return checksum(0).line(id.text()) }

func (id Identity) checksum() checksum { return checksum(checksum(0).sum(id.text())) }

var errDamagedHeader = errors.New(
	"its header is damaged; replace its first line with that of another checkpoint for the same n")

func parseHeader(line []byte) (id Identity, err error) {
	// A later format may change everything after its number, the checksum too.
	var version int
	if _, err := fmt.Sscanf(string(line), magic+" format=%d ", &version); err == nil && version > format {
		return id, fmt.Errorf("it is in checkpoint format %d, and this release reads only format %d; upgrade nqueens",
			version, format)
	}
	text, ok := checksum(0).verify(line)
	if ok {
		_, err = fmt.Sscanf(string(text), headerText, &version, &id.N, &id.PlanVersion, &id.Fingerprint, &id.Tasks)
	}
	if !ok || err != nil || !bytes.Equal(text, id.text()) || !IsName(id.Fingerprint) {
		return id, errDamagedHeader
	}
	return id, nil
}

func (r Record) text() []byte {
	text := fmt.Appendf(make([]byte, 0, 64), "%d %d %s", r.Task, r.Count, r.kernelAndRoute())
	if r.Worker != "" {
		text = append(append(text, ' '), r.Worker...)
	}
	return text
}

// A recordParser reads records. It remembers the names it has seen, so that
// tens of millions of records are read without allocating.
type recordParser struct {
	sources map[string]Record
}

func (p *recordParser) parse(text []byte) (Record, bool) {
	task, text, okTask := cutNumber(text)
	sum, text, okCount := cutNumber(text)
	if !okTask || !okCount || task > math.MaxInt {
		return Record{}, false
	}
	record, known := p.sources[string(text)]
	if !known {
		var named bool
		record.Kernel, record.Worker, named = strings.Cut(string(text), " ")
		if !IsName(record.Kernel) || named && !IsName(record.Worker) {
			return Record{}, false
		}
		if kernel, turned := strings.CutSuffix(record.Kernel, turnedSuffix); turned {
			record.Kernel, record.Route = kernel, count.Turned
		}
		if p.sources == nil || len(p.sources) > 1<<16 {
			p.sources = make(map[string]Record)
		}
		p.sources[string(text)] = record
	}
	record.Task, record.Count = int(task), sum
	return record, true
}

// cutNumber reads a decimal number and the space after it.
func cutNumber(text []byte) (number uint64, rest []byte, ok bool) {
	digits, rest, found := bytes.Cut(text, []byte{' '})
	number, err := strconv.ParseUint(string(digits), 10, 64)
	return number, rest, found && err == nil
}

// A Run is the work of one process on a file, which a run line announces.
type Run struct {
	Began   time.Time
	Part    Part
	Release string
	IsAudit bool
	Seed    uint64 // of an audit's sample
}

// unknownRun stands for the run of records that no run line precedes.
var unknownRun = Run{Part: Whole, Release: "unknown"}

func (r Run) text() []byte {
	text := fmt.Appendf(nil, "run %s part=%v release=%s", r.Began.UTC().Format(timeLayout), r.Part, Name(r.Release))
	if r.IsAudit {
		text = fmt.Appendf(text, " audit seed=%d", r.Seed)
	}
	return text
}

func timeText(now time.Time, cost uint64) []byte {
	text := now.UTC().AppendFormat([]byte("time "), timeLayout)
	if cost > 0 {
		text = fmt.Appendf(text, " cost=%d", cost)
	}
	return text
}

// A timestamp is a run line or a time line.
type timestamp struct {
	when time.Time
	run  *Run   // that begins here; nil on a time line
	cost uint64 // that the run has done, tasks in flight included; 0 if unknown
}

// parseTimestamp skips the words that it does not know, which leaves later releases room to say more.
func parseTimestamp(text []byte) (m timestamp, ok bool) {
	kind, rest, _ := strings.Cut(string(text), " ")
	stamp, rest, _ := strings.Cut(rest, " ")
	values := make(map[string]string)
	for word := range strings.FieldsSeq(rest) {
		key, value, _ := strings.Cut(word, "=")
		values[key] = value
	}
	var errTime, errPart, errNumber error
	m.when, errTime = time.Parse(time.RFC3339, stamp)
	switch kind {
	case "run":
		m.run = &Run{Began: m.when, Release: Name(cmp.Or(values["release"], unknownRun.Release))}
		m.run.Part, errPart = ParsePart(values["part"])
		if _, m.run.IsAudit = values["audit"]; m.run.IsAudit {
			m.run.Seed, errNumber = strconv.ParseUint(values["seed"], 10, 64)
		}
	case "time":
		m.cost, errNumber = strconv.ParseUint(cmp.Or(values["cost"], "0"), 10, 64)
	default:
		return m, false
	}
	return m, cmp.Or(errTime, errPart, errNumber) == nil
}
