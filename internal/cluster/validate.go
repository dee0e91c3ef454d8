package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go"

	"github.com/nqueens/nqueens/internal/checkpoint"
)

// validate checks a request. It handles a hello, and returns a result as a report.
// The error is the reason to refuse the request.
func (c *Coordinator) validate(msg *nats.Msg) (*report, error) {
	from, err := c.identify(msg)
	if err != nil {
		c.opts.Log("turned away a worker: %v", err)
		return nil, err
	}
	var r *report
	err = c.checkPlan(from)
	if err == nil {
		if msg.Subject == helloSubject {
			err = c.handleHello(msg.Data)
		} else {
			r, err = c.parseResult(msg.Data)
		}
	}
	if err != nil {
		c.registry.release(from.Worker)
		c.opts.Log("turned away worker %s: %v", from.Worker, err)
	}
	return r, err
}

func (c *Coordinator) identify(msg *nats.Msg) (from sender, err error) {
	if !isSigned(c.opts.Token, msg) {
		return from, errWrongToken
	}
	if err := json.Unmarshal(msg.Data, &from); err != nil {
		return from, fmt.Errorf("malformed request: %w", err)
	}
	if from.Protocol != protocol {
		return from, fmt.Errorf("the worker speaks protocol %d, and the coordinator %d; run the same release on both",
			from.Protocol, protocol)
	}
	if !checkpoint.IsName(from.Worker) || !checkpoint.IsName(from.Kernel) {
		return from, fmt.Errorf("malformed request: %.40q and %.40q must name the worker and its kernel",
			from.Worker, from.Kernel)
	}
	return from, nil
}

var errWrongToken = errors.New("wrong token; set NQUEENS_TOKEN to the coordinator's")

func (c *Coordinator) checkPlan(from sender) error {
	ours, theirs := c.ckpt.Identity, from.Identity
	switch {
	case theirs == nil || *theirs == ours:
		return nil
	case theirs.N != ours.N:
		return fmt.Errorf("the worker counts n=%d, but the coordinator now counts n=%d; start the worker again",
			theirs.N, ours.N)
	}
	return fmt.Errorf("the worker has plan %d with fingerprint %.80q, "+
		"but the count needs plan %d with fingerprint %q; run the coordinator's release of nqueens",
		theirs.PlanVersion, theirs.Fingerprint, ours.PlanVersion, ours.Fingerprint)
}

func (c *Coordinator) handleHello(data []byte) error {
	var h hello
	if err := json.Unmarshal(data, &h); err != nil {
		return fmt.Errorf("malformed hello: %w", err)
	}
	switch {
	case h.Leaving:
		if c.registry.release(h.Worker) && c.state == stateRunning {
			c.opts.Log("worker %s left", h.Worker)
		}
	case h.Identity != nil && c.state == stateRunning:
		c.registry.note(h)
	}
	return nil
}

func (c *Coordinator) parseResult(data []byte) (*report, error) {
	var r result
	if err := json.Unmarshal(data, &r); err != nil {
		return nil, fmt.Errorf("malformed result: %w", err)
	}
	count, err := strconv.ParseUint(r.Count, 10, 64)
	if err != nil || r.Task == nil || r.Identity == nil {
		return nil, errors.New("malformed result: it needs an identity, a task, and a count of 64 bits in decimal")
	}
	record := checkpoint.Record{Task: *r.Task, Count: count, Kernel: r.Kernel, Worker: r.Worker}
	if err := c.ckpt.Check(record); err != nil {
		return nil, fmt.Errorf("result out of range: %w", err)
	}
	return &report{record, r.Recheck}, nil
}
