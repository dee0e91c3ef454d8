package web

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
)

// A refusal is an error that knows its HTTP status. Any other error is a bad request.
type refusal struct {
	status int
	error
}

func (r refusal) Unwrap() error { return r.error }

// A file is a reply that is not JSON.
type file struct {
	mediaType string
	content   []byte
	saveAs    string // if set, the browser saves the file under this name
}

// send writes a route's reply, or its error as {"error": message}.
func send(w http.ResponseWriter, r *http.Request, reply any, err error) {
	status := http.StatusOK
	if err != nil {
		known, _ := errors.AsType[refusal](err)
		status = cmp.Or(known.status, http.StatusBadRequest)
		reply = map[string]string{"error": languageOf(r).Of(err)}
	}
	f, ok := reply.(file)
	if !ok {
		f.mediaType = "application/json"
		f.content, err = json.Marshal(reply)
		if err != nil {
			panic(err) // a reply of ours that JSON cannot hold
		}
	}
	if f.saveAs != "" {
		w.Header().Set("Content-Disposition", fmt.Sprintf("attachment; filename=%q", f.saveAs))
	}
	w.Header().Set("Content-Type", f.mediaType)
	w.WriteHeader(status)
	_, _ = w.Write(f.content) // fails only if the client has left
}
