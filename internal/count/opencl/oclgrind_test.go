package opencl

import (
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// Oclgrind simulates a device, and reports races and bad accesses that PoCL would hide.
// Its launcher crashes a program that loads OpenCL at run time, so it is used as a driver.
// Drivers are found once in a process, and so this test runs itself again.
func TestOclgrindFindsNoRaceOrBadAccess(t *testing.T) {
	const driver = "/usr/lib/oclgrind/liboclgrind-rt-icd.so"
	if os.Getenv("OCLGRIND_DATA_RACES") != "" {
		countOnOclgrind(t)
		return
	}
	testDevice(t)
	if _, err := os.Stat(driver); err != nil {
		testkit.Missing(t, "Oclgrind is not installed")
	}
	testkit.Slow(t)
	vendors := t.TempDir()
	testkit.Check(t, os.WriteFile(filepath.Join(vendors, "oclgrind.icd"), []byte(driver+"\n"), 0o666))
	report := func(env ...string) (string, error) {
		cmd := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
		cmd.Env = append(os.Environ(), "OCL_ICD_VENDORS="+vendors, "OCLGRIND_DATA_RACES=1", "OCLGRIND_CHECK_API=1",
			"OCLGRIND_LOCAL_MEM_SIZE=49152", "OCLGRIND_MAX_ERRORS=3")
		cmd.Env = append(cmd.Env, env...)
		output, err := cmd.CombinedOutput()
		// Its compiler counts a warning even with -w.
		return strings.ReplaceAll(string(output), "1 warning generated.\n", ""), err
	}
	if output, err := report(); err != nil || !strings.HasPrefix(output, "PASS\n") {
		t.Errorf("%v:\n%s", err, output)
	}
	// A check that cannot fail would prove nothing.
	if output, _ := report("NQUEENS_TEST_RACE=1"); !strings.Contains(output, "data race") {
		t.Errorf("without a barrier, Oclgrind reports no race:\n%s", output)
	}
}

func countOnOclgrind(t *testing.T) {
	d := testDevice(t)
	if d.Platform != "Oclgrind" {
		t.Fatalf("%v is not Oclgrind", d)
	}
	boards := []int{8, 11}
	if os.Getenv("NQUEENS_TEST_RACE") != "" {
		multiplySource, boards = strings.Replace(multiplySource, "barrier(CLK_LOCAL_MEM_FENCE);", "", 1), []int{4}
	}
	for _, n := range boards {
		c, b := newCounter(t, newProgram(t, d, n)), boxesOf(n)[0]
		if n == 8 {
			b = lastBoxOf(n)
		}
		for _, c.tuning.denseTo = range []int{math.MinInt, math.MaxInt} {
			wantSum(t, c, b, testkit.Must(onCPU(b)))
		}
		if n == 11 { // This takes the stored words in a few slabs.
			c.tuning.tileWords = b.StoredWords() / 2
			wantSum(t, c, b, testkit.Must(onCPU(b)))
		}
	}
}
