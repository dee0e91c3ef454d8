package web

import (
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

func TestRoutesKeepPromises(t *testing.T) {
	var offered []string
	for _, r := range newServer("").routes() {
		offered = append(offered, r.method+" "+r.path)
	}
	testkit.KeepsPromises(t, "routes.txt", offered)
}
