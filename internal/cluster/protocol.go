// Package cluster spreads a count or an audit over machines with NATS JetStream. A
// coordinator queues task numbers and writes the checkpoint; workers compute.
//
//	nqueens.tasks          coordinator → stream NQUEENS   a ticket
//	nqueens.worker.hello   worker → coordinator           a hello, about once a second
//	nqueens.worker.result  worker → coordinator           a result
//	nqueens.inbox.>        replies to a worker            a status, or a ticket it pulled
//	nqueens.news           coordinator → every worker     the last status
//
// Messages are JSON. A worker signs each request: the header Nqueens-Signature
// holds the HMAC-SHA256 of the body under the token, in hex. So the token is
// needed even on a NATS server that lets anyone in.
//
// Workers pull tickets from one consumer, and tell JetStream that they are
// still at work; a ticket whose worker falls silent for a lease is redelivered.
// The coordinator answers a result only when the disk holds it, and only then
// does the worker acknowledge its ticket. A task may thus be computed twice,
// and the checkpoint drops the repeat, but it is never lost.
//
// The stream lives in memory and holds only a window of the remaining tasks. The
// coordinator builds it anew from the checkpoint whenever it starts or finds tickets missing.
package cluster

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/nqueens/nqueens/internal/checkpoint"
	"github.com/nqueens/nqueens/internal/count"
)

const (
	protocol = 1

	streamName      = "NQUEENS"
	tasksSubject    = "nqueens.tasks"
	requestSubjects = "nqueens.worker.*"
	helloSubject    = "nqueens.worker.hello"
	resultSubject   = "nqueens.worker.result"
	newsSubject     = "nqueens.news"
	inboxPrefix     = "nqueens.inbox"
	signatureHeader = "Nqueens-Signature"

	// A worker logs in to NATS under this name, with the token as its password.
	workerUser = "worker"

	requestTimeout = 10 * time.Second
	retryDelay     = 200 * time.Millisecond
)

// A ticket asks for a task.
type ticket struct {
	Task int `json:"task"`
	// Rechecks asks for the turned task. It names the worker whose count is to be
	// confirmed, or is "nobody" if that count was not made in a cluster.
	Rechecks string `json:"rechecks,omitempty"`
}

func (t ticket) route() count.Mode {
	if t.Rechecks != "" {
		return count.Turned
	}
	return count.Direct
}

// A request is what a worker sends: a hello, or a result.
type request struct {
	Protocol int    `json:"protocol"`
	Worker   string `json:"worker"`
	Kernel   string `json:"kernel"` // in a result, the one that computed the task
	// Identity is the plan as the worker builds it. The first hello has none: it asks for n.
	Identity *checkpoint.Identity `json:"identity,omitempty"`

	// These belong to a hello.
	Threads int  `json:"threads,omitempty"`
	Leaving bool `json:"leaving,omitempty"`

	// These belong to a result. Recheck says that the ticket asked for a second count.
	Task    *int   `json:"task,omitempty"`
	Count   string `json:"count,omitempty"` // in decimal
	Recheck bool   `json:"recheck,omitempty"`
}

// A status answers every request.
type status struct {
	State    state               `json:"state"`
	Reason   string              `json:"reason,omitempty"`
	Identity checkpoint.Identity `json:"identity,omitzero"`
	Consumer string              `json:"consumer,omitempty"`
	Lease    time.Duration       `json:"lease_ns,omitempty"`
	Workers  int                 `json:"workers,omitempty"`
}

type state string

const (
	stateRunning  state = "running"
	stateRefused  state = "refused" // this request only
	stateDone     state = "done"
	stateDisputed state = "disputed"
)

func encode(message any) []byte {
	data, err := json.Marshal(message)
	if err != nil {
		panic(err) // the messages above always encode
	}
	return data
}

func signature(token string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(token))
	mac.Write(body)
	return hex.EncodeToString(mac.Sum(nil))
}

func signed(token, subject string, message any) *nats.Msg {
	body := encode(message)
	return &nats.Msg{Subject: subject, Data: body, Header: nats.Header{signatureHeader: {signature(token, body)}}}
}

func isSigned(token string, msg *nats.Msg) bool {
	return hmac.Equal([]byte(msg.Header.Get(signatureHeader)), []byte(signature(token, msg.Data)))
}
