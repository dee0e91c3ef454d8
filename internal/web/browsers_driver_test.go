package web

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// A webDriver is the address of a browser's session, or of the program that starts sessions. The tests need only
// a few commands of https://www.w3.org/TR/webdriver2/, so they send them without a library.
type webDriver string

type jsonObject = map[string]any

// send runs a command, and decodes its value into result unless that is nil.
func (d webDriver) send(method, command string, params jsonObject, result any) error {
	var body []byte
	if params != nil {
		body = testkit.Must(json.Marshal(params))
	}
	// This is not the test's context, which has ended by the time that a cleanup closes the browser.
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	request := testkit.Must(http.NewRequestWithContext(ctx, method, string(d)+command, bytes.NewReader(body)))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return fmt.Errorf("%s %s: %w", method, command, err)
	}
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s %s: %s", method, command, reply.Value)
	}
	if result == nil {
		return nil
	}
	return json.Unmarshal(reply.Value, result)
}

func startFirefox(t *testing.T) webDriver {
	options := jsonObject{
		"binary": findProgram(t, "firefox-esr", "firefox"),
		"args":   []string{"-headless"},
		// The driver turns off updates and telemetry by itself. These set the language, and stop all other
		// requests that Firefox makes for its own purposes.
		"prefs": jsonObject{
			"intl.accept_languages":                  "en-US",
			"services.settings.server":               "data:,#remote-settings-dummy/v1",
			"network.captive-portal-service.enabled": false,
			"network.connectivity-service.enabled":   false,
			"network.dns.disabled":                   true,
			"network.trr.mode":                       5,
			"network.proxy.failover_direct":          false,
			"network.proxy.allow_bypass":             false,
			"dom.push.connection.enabled":            false,
			"browser.region.network.url":             "",
			"media.gmp-manager.updateEnabled":        false,
			"extensions.systemAddon.update.enabled":  false,
		},
	}
	// A released Firefox heeds services.settings.server only if this variable is set.
	environment := []string{"MOZ_REMOTE_SETTINGS_DEVTOOLS=1"}
	driver := startDriver(t, findProgram(t, "geckodriver"), environment, "--websocket-port=0")
	return driver.newSession(t, jsonObject{"moz:firefoxOptions": options})
}

// startWebKit starts WebKitGTK's MiniBrowser, which has no headless mode and so gets a virtual screen.
func startWebKit(t *testing.T) webDriver {
	path := findProgram(t, "WebKitWebDriver")
	driver := startDriver(t, path, []string{
		"DISPLAY=" + startScreen(t), "GDK_BACKEND=x11",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1", // Without a GPU, compositing is emulated and slow.
	})
	return driver.newSession(t, jsonObject{})
}

// findProgram returns the path of the first of the names that is on PATH.
func findProgram(t *testing.T, names ...string) string {
	t.Helper()
	for _, name := range names {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	testkit.Missing(t, names[0]+" is not on PATH; .ci/run tools browsers installs it and runs these tests")
	return ""
}

// startScreen starts an X server on a display that is free, and returns the display's name.
func startScreen(t *testing.T) string {
	server := exec.Command(findProgram(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24")
	output := testkit.Must(server.StdoutPipe())
	startProgram(t, server)
	number, err := bufio.NewReader(output).ReadString('\n') // It is written once the server is ready.
	testkit.Check(t, err)
	return ":" + strings.TrimSpace(number)
}

// startDriver starts a WebDriver program. Its browser sees none of the user's files, settings or desktop.
func startDriver(t *testing.T, path string, environment []string, args ...string) webDriver {
	// WebKit's driver cannot choose a port and report it.
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	address := listener.Addr().(*net.TCPAddr)
	testkit.Check(t, listener.Close())

	home := t.TempDir()
	program := exec.Command(path, append(args, "--host=127.0.0.1", "--port="+strconv.Itoa(address.Port))...)
	program.Env = append(environment, "PATH="+os.Getenv("PATH"), "HOME="+home, "TMPDIR="+home, "LANG=C.UTF-8",
		"DBUS_SESSION_BUS_ADDRESS=disabled:", "DBUS_SYSTEM_BUS_ADDRESS=disabled:", "NO_AT_BRIDGE=1")
	startProgram(t, program)
	driver := webDriver("http://" + address.String())
	eventually(t, path+" answers", func() bool { return driver.send("GET", "/status", nil, nil) == nil })
	return driver
}

// startProgram runs a program until the test ends, and shows what it has complained of if the test fails.
func startProgram(t *testing.T, program *exec.Cmd) {
	// The program's children inherit this pipe. So Wait also waits for them, and none writes to a folder being removed.
	var log strings.Builder
	program.Stderr = &log
	program.WaitDelay = patience
	testkit.Check(t, program.Start())
	t.Cleanup(func() {
		// An interrupt lets the X server remove its socket. Windows has no such signal.
		if program.Process.Signal(os.Interrupt) != nil {
			_ = program.Process.Kill()
		}
		_ = program.Wait()
		if t.Failed() && log.Len() > 0 {
			t.Logf("%s wrote:\n%s", program.Path, &log)
		}
	})
}

// newSession opens a browser. Its proxy refuses everything, so it can reach nothing but loopback.
func (d webDriver) newSession(t *testing.T, capabilities jsonObject) webDriver {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		t.Logf("refused the browser's request for %s", r.Host)
		w.WriteHeader(http.StatusForbidden)
	}))
	t.Cleanup(proxy.Close)
	address := proxy.Listener.Addr().String()
	capabilities["proxy"] = jsonObject{"proxyType": "manual", "httpProxy": address, "sslProxy": address, "noProxy": []string{"127.0.0.1"}}

	var opened struct {
		SessionID    string
		Capabilities struct{ BrowserName, BrowserVersion string }
	}
	testkit.Check(t, d.send("POST", "/session", jsonObject{"capabilities": jsonObject{"alwaysMatch": capabilities}}, &opened))
	t.Log(opened.Capabilities.BrowserName, opened.Capabilities.BrowserVersion)
	session := d + webDriver("/session/"+opened.SessionID)
	t.Cleanup(func() { testkit.Check(t, session.send("DELETE", "", nil, nil)) })
	return session
}
