package cli

import (
	"fmt"
	"regexp"
	"runtime"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// This file writes commands for the user to paste into a shell.

var urlCredentials = regexp.MustCompile(`[^/]*@`)

// commandLine returns the command that is running, without its --timeout and its secrets.
func commandLine(cmd *cobra.Command) string {
	words := append([]string{cmd.CommandPath()}, cmd.Flags().Args()...)
	cmd.Flags().SortFlags = true // The line is then the same, in whatever order the flags were typed.
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if flag.Name == "nats" {
			value = urlCredentials.ReplaceAllString(value, "CREDENTIALS@")
		}
		switch {
		case flag.Name == "timeout":
		case flag.NoOptDefVal == "":
			words = append(words, "--"+flag.Name, shellWord(value))
		case value == flag.NoOptDefVal:
			words = append(words, "--"+flag.Name)
		}
	})
	return strings.Join(words, " ")
}

// shellWord quotes text so that this system's shells read it back, and a terminal merely shows it.
func shellWord(text string) string {
	if runtime.GOOS == "windows" {
		return windowsWord(text)
	}
	return posixWord(text)
}

var (
	plainPOSIXWord   = regexp.MustCompile(`^[\w@%+=:,./-]+$`)
	powerShellQuotes = regexp.MustCompile(`['‘’‚‛]`)
	plainWindowsWord = regexp.MustCompile(`^[\w+:./\\-]+$`)
)

func posixWord(text string) string {
	switch {
	case plainPOSIXWord.MatchString(text):
		return text
	case strings.ContainsFunc(text, func(r rune) bool { return !strconv.IsPrint(r) }):
		escaped := strconv.Quote(text)
		return "$'" + strings.ReplaceAll(escaped[1:len(escaped)-1], "'", `\'`) + "'"
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// windowsWord uses double quotes, which cmd and PowerShell both read. Where PowerShell
// would expand what is inside them, it uses single quotes, which only PowerShell reads.
// Names on Windows have no control characters.
func windowsWord(text string) string {
	switch {
	case plainWindowsWord.MatchString(text):
		return text
	case strings.ContainsAny(text, "$`\"“”„"):
		return "'" + powerShellQuotes.ReplaceAllString(text, "$0$0") + "'"
	}
	return `"` + text + `"`
}

// withToken returns indented lines that run a command on a system, with the token in its environment.
// An empty token stands for the one that the user's own environment holds.
func withToken(system, token, command string) string {
	switch {
	case system != "windows" && token == "":
		return fmt.Sprintf(`  %s="$%[1]s" %s`, tokenVariable, command)
	case system != "windows":
		return fmt.Sprintf("  %s=%s %s", tokenVariable, posixWord(token), command)
	case token == "":
		return fmt.Sprintf("  %s\nwith %s set as it is here", command, tokenVariable)
	}
	return fmt.Sprintf("  PowerShell:  $env:%s='%s'; %s\n  cmd:         set \"%[1]s=%[4]s\" && %[3]s",
		tokenVariable, powerShellQuotes.ReplaceAllString(token, "$0$0"), command, token)
}
