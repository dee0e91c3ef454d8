package cluster

import (
	"encoding/json"
	"errors"
	"fmt"
	"strconv"

	"github.com/nats-io/nats.go"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

// validate checks a request. It handles a hello, and returns a result as a record.
// The error is the reason to refuse the request.
func (c *Coordinator) validate(msg *nats.Msg) (result *checkpoint.Record, err error) {
	from, err := c.decode(msg)
	if err != nil {
		c.opts.Log("turned away a worker: %v", err)
		return nil, err
	}
	err = c.checkPlan(from)
	if err == nil && msg.Subject != helloSubject {
		result, err = c.parseResult(from)
	}
	switch {
	case err != nil:
		c.registry.release(from.Worker)
		c.opts.Log("turned away worker %s: %v", from.Worker, err)
	case from.Leaving:
		if c.registry.release(from.Worker) && c.state == stateRunning {
			c.opts.Log("worker %s left", from.Worker)
		}
	case result == nil && from.Identity != nil && c.state == stateRunning:
		c.registry.note(from)
	}
	return result, err
}

func (c *Coordinator) decode(msg *nats.Msg) (from request, err error) {
	if !isSigned(c.opts.Token, msg) {
		return from, errWrongToken
	}
	err = json.Unmarshal(msg.Data, &from)
	switch {
	case from.Protocol != 0 && from.Protocol != protocol:
		err = fmt.Errorf("the worker speaks protocol %d, and the coordinator %d; run the same release on both",
			from.Protocol, protocol)
	case err != nil:
		err = fmt.Errorf("malformed request: %w", err)
	case from.Protocol == 0 || !checkpoint.IsName(from.Worker) || !checkpoint.IsName(from.Kernel):
		err = errors.New("malformed request: it needs a protocol, and the names of the worker and its kernel")
	}
	return from, err
}

var errWrongToken = errors.New("wrong token; set NQUEENS_TOKEN to the coordinator's")

func (c *Coordinator) checkPlan(from request) error {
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

func (c *Coordinator) parseResult(r request) (*checkpoint.Record, error) {
	sum, err := strconv.ParseUint(r.Count, 10, 64)
	if err != nil || r.Task == nil || r.Identity == nil {
		return nil, errors.New("malformed result: it needs an identity, a task, and a count of 64 bits in decimal")
	}
	record := checkpoint.Record{Task: *r.Task, Count: sum, Kernel: r.Kernel, Worker: r.Worker}
	if r.Recheck {
		record.Route = count.Turned
	}
	if err := c.ckpt.Check(record); err != nil {
		return nil, fmt.Errorf("result out of range: %w", err)
	}
	return &record, nil
}
