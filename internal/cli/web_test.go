package cli

import (
	"bufio"
	"context"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"
)

func TestWebServesUntilStoppedAndHoldsItsPort(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	web := func(address string, stdout io.Writer) error {
		root := newRootCommand()
		root.SetArgs([]string{"web", "--listen", address})
		root.SetOut(stdout)
		root.SetErr(io.Discard)
		return root.ExecuteContext(ctx)
	}
	printed, stdout := io.Pipe()
	ended := make(chan error, 1)
	go func() {
		err := web("127.0.0.1:0", stdout)
		stdout.CloseWithError(err)
		ended <- err
	}()

	line, _, err := bufio.NewReader(printed).ReadLine()
	if err != nil {
		t.Fatal(err)
	}
	address, err := url.Parse(string(line))
	if err != nil || address.Hostname() != "127.0.0.1" {
		t.Fatalf("web printed %q (%v)", line, err)
	}
	response, err := http.Get(address.String())
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if page, _ := io.ReadAll(response.Body); !strings.Contains(string(page), "<title>N-Queens") {
		t.Errorf("the page is %.100q", page)
	}

	if err := web(address.Host, io.Discard); err == nil || !strings.Contains(err.Error(), "port "+address.Port()+" is in use") {
		t.Errorf("a second server on the port: %v", err)
	}
	stop()
	if err := <-ended; !errors.Is(err, context.Canceled) {
		t.Errorf("after being stopped, web returned %v", err)
	}
}
