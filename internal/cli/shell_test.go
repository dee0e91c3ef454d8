package cli

import "testing"

func TestWindowsWords(t *testing.T) {
	for text, want := range map[string]string{
		`C:\runs\q24.ckpt`:     `C:\runs\q24.ckpt`,
		`C:\My runs\it's.ckpt`: `"C:\My runs\it's.ckpt"`,
		`a&b,c.ckpt`:           `"a&b,c.ckpt"`,
		`\\host\c$\it's.ckpt`:  `'\\host\c$\it''s.ckpt'`,
	} {
		if got := windowsWord(text); got != want {
			t.Errorf("windowsWord(%s) = %s, want %s", text, got, want)
		}
	}
}

func TestTheJoinCommandOnWindows(t *testing.T) {
	const want = `  PowerShell:  $env:NQUEENS_TOKEN='ABC'; nqueens work URL
  cmd:         set "NQUEENS_TOKEN=ABC" && nqueens work URL`
	if got := withToken("windows", "ABC", "nqueens work URL"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}
