package cli

import (
	"errors"
	"fmt"
	"net"
	"runtime"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/nqueens/nqueens/internal/web"
)

func newWebCommand() *cobra.Command {
	var address string
	cmd := &cobra.Command{
		Use:   "web",
		Short: "Serve a page to watch the algorithms, browse solutions and play",
		Example: `  nqueens web
  nqueens web --listen 127.0.0.1:0    on any free port
  nqueens web --listen 0.0.0.0:8092   for the whole classroom`,
		Args: noArguments("choose the board on the page, and the address with --listen"),
		RunE: func(cmd *cobra.Command, _ []string) error { return servePage(cmd, address) },
	}
	cmd.Flags().StringVar(&address, "listen", "127.0.0.1:8092", "`HOST:PORT` to listen on; port 0 is any")
	return cmd
}

func servePage(cmd *cobra.Command, address string) error {
	host, port, err := net.SplitHostPort(address)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return fmt.Errorf("--listen %q must be HOST:PORT with a port from 0 to 65535, such as 127.0.0.1:8092", address)
	}
	listener, err := new(net.ListenConfig).Listen(cmd.Context(), "tcp", address)
	if isPortInUse(err) {
		return fmt.Errorf("port %s is in use, perhaps by another nqueens web; "+
			"stop that, or take a free port with --listen %s", port, net.JoinHostPort(host, "0"))
	} else if err != nil {
		return fmt.Errorf("cannot use --listen %q: %w", address, err)
	}
	defer listener.Close()

	bound := listener.Addr().(*net.TCPAddr)
	shown := host
	if bound.IP.IsUnspecified() {
		shown = "localhost"
	}
	shown = net.JoinHostPort(shown, strconv.Itoa(bound.Port))
	if _, err := fmt.Fprintf(cmd.OutOrStdout(), "http://%s/\n", shown); err != nil {
		return err
	}
	if !bound.IP.IsLoopback() {
		cmd.PrintErrln("Anyone who can reach this machine can use the page, at its IP address.")
	}
	cmd.PrintErrln("Open that address in a browser. Ctrl-C stops the server.")
	return web.Serve(cmd.Context(), listener, host)
}

func isPortInUse(err error) bool {
	const windowsAddressInUse = syscall.Errno(10048) // WSAEADDRINUSE, which syscall.EADDRINUSE does not match
	return errors.Is(err, syscall.EADDRINUSE) || runtime.GOOS == "windows" && errors.Is(err, windowsAddressInUse)
}
