package cli

import (
	"fmt"
	"io"
	"math/big"
	"time"

	"github.com/spf13/cobra"
)

// An answer is a finished count. Fields that do not apply to how it was
// counted stay zero and are not printed.
type answer struct {
	n             int
	total, unique *big.Int
	elapsed       time.Duration
	threads       int
	kernel        string
	algorithm     string
}

// answerFlags choose how an answer is printed.
type answerFlags struct {
	unique, json bool
}

func (f *answerFlags) addTo(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.unique, "unique", false, "print the count up to turns and flips of the board")
	cmd.Flags().BoolVar(&f.json, "json", false, "print one JSON object, with counts as decimal strings")
}

func (f *answerFlags) print(w io.Writer, a answer) error {
	if f.json {
		return printJSON(w, a.object())
	}
	number := a.total
	if f.unique {
		number = a.unique
	}
	_, err := fmt.Fprintln(w, number)
	return err
}

func (a answer) object() any {
	unique := ""
	if a.unique != nil {
		unique = a.unique.String()
	}
	return struct {
		N         int     `json:"n"`
		Total     string  `json:"total"`
		Unique    string  `json:"unique,omitempty"`
		Seconds   float64 `json:"seconds,omitempty"`
		Threads   int     `json:"threads,omitempty"`
		Kernel    string  `json:"kernel,omitempty"`
		Algorithm string  `json:"algorithm,omitempty"`
	}{a.n, a.total.String(), unique, a.elapsed.Seconds(), a.threads, a.kernel, a.algorithm}
}
