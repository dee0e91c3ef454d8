package main_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/nqueens/nqueens/internal/testkit"
)

// onPoCL is the flags that count on PoCL, which runs the kernels on the CPU.
const onPoCL = " --kernel gpu --device 0"

// newPoCLSandbox returns a sandbox whose only OpenCL driver is PoCL.
func newPoCLSandbox(t *testing.T) sandbox {
	t.Helper()
	t.Parallel()
	s := newSandbox(t).withEnv("OCL_ICD_VENDORS=pocl.icd")
	if info := s.succeed("nqueens info"); !strings.Contains(info, "\ndevice 0 ") {
		testkit.Missing(t, "PoCL is not installed:\n"+info)
	}
	return s
}

func (s sandbox) withEnv(settings ...string) sandbox {
	s.env = slices.Concat(s.env, settings)
	return s
}

// succeed runs a command that must exit with 0, and returns its standard output.
func (s sandbox) succeed(line string) string {
	s.Helper()
	p := s.start(line)
	p.status()
	p.want(0, p.stdout.String())
	return p.stdout.String()
}

// withFaultyLibrary builds testdata/faulty_opencl.c, and puts it before the real library.
func (s sandbox) withFaultyLibrary() sandbox {
	s.Helper()
	path, err := exec.Command("gcc", "-print-file-name=libOpenCL.so.1").Output()
	if err != nil {
		testkit.Missing(s, "gcc is not installed")
	}
	output, err := exec.Command("gcc", "-shared", "-fPIC", `-DREAL="`+strings.TrimSpace(string(path))+`"`,
		"-o", s.dir+"/libOpenCL.so.1", "testdata/faulty_opencl.c").CombinedOutput()
	if err != nil {
		s.Fatalf("gcc: %v\n%s", err, output)
	}
	return s.withEnv("LD_LIBRARY_PATH=" + s.dir)
}

// wantRefusal checks for exit status 2, no answer, and one line that matches pattern.
func (p *process) wantRefusal(pattern string) {
	p.Helper()
	p.want(2, "")
	if !regexp.MustCompile(`\Anqueens: .*` + pattern + `.*\n\z`).MatchString(p.stderr.String()) {
		p.Errorf("%v says %q, want one line with %q", p.cmd.Args, &p.stderr, pattern)
	}
}

func (s sandbox) wantMatch(text, pattern string) {
	s.Helper()
	if !regexp.MustCompile(pattern).MatchString(text) {
		s.Errorf("want a match for %q in:\n%s", pattern, text)
	}
}

// recordsOf counts the records of a checkpoint that name a kernel.
func (s sandbox) recordsOf(name, kernel string) (count int) {
	for _, record := range s.records(name) {
		if strings.Fields(record[0])[2] == kernel {
			count++
		}
	}
	return count
}

func TestACPUDeviceCountsOnlyWhenNamed(t *testing.T) {
	s := newPoCLSandbox(t)
	s.wantMatch(s.succeed("nqueens info"), `(?m)^kernels .*go\n(.*\n)*device 0 .*only if --device names it$`)
	s.wantMatch(s.succeed("nqueens info --json"), `"devices":\[\{"number":0,"name":".*"gpu":false\}\]`)
	s.start("nqueens count 8 --kernel gpu").wantRefusal("no GPU .* --device")
	s.start("nqueens count 8 --kernel gpu --device 1").wantRefusal("no device 1; nqueens info")
	s.wantMatch(s.succeed("nqueens count 8 --json"+onPoCL), `"total":"92","unique":"12".*"kernel":"gpu"`)
}

func TestTheDeviceIsUsedWhenTheSizeComesFromAFile(t *testing.T) {
	s := newPoCLSandbox(t)
	s.write("empty.dzn", "n = 8;\n")
	s.wantMatch(s.succeed("nqueens count empty.dzn --json --kernel GPU --device 0"), `"total":"92".*"kernel":"gpu"`)
	s.start("nqueens count empty.dzn --kernel gpu --device 1").wantRefusal("no device 1")
}

func TestDeviceFlagMistakes(t *testing.T) {
	s := newSandbox(t)
	for line, pattern := range map[string]string{
		"count 8 --device 0":                         "--device needs --kernel gpu",
		"count 8 --algorithm shift --device 0":       "--device needs --kernel gpu",
		"work nats://127.0.0.1:1 --device 0":         "--device needs --kernel gpu",
		"benchmark 8 --kernel go --device 0":         "--device needs --kernel gpu",
		"benchmark 8 --kernel cuda":                  `"cuda" must be auto or one of: .*gpu`,
		"count 8 --kernel gpu --device nvidia":       "numbers from nqueens info",
		"count 8 --kernel gpu --device=-1":           "numbers from nqueens info",
		"count 8 --kernel gpu --device 0 --device 0": "device 0 is named twice",
		"count 8 --kernel gpu --queen b4":            "gpu",
	} {
		s.start("nqueens " + line).wantRefusal(pattern)
	}
}

func TestOnlyKernelGPULoadsADriver(t *testing.T) {
	s := newPoCLSandbox(t).withEnv("LD_DEBUG=files")
	for _, flags := range []string{"", " --estimate", " --checkpoint q.ckpt", onPoCL} {
		p, want := s.start("nqueens count 8"+flags), flags == onPoCL
		if p.status() != 0 || strings.Contains(p.stderr.String(), "libOpenCL") != want {
			t.Errorf("count 8%s exits %d; want 0, and loading OpenCL to be %v", flags, p.status(), want)
		}
	}
}

func TestGPUEstimatesAndBenchmarks(t *testing.T) {
	s := newPoCLSandbox(t)
	testkit.Slow(t)
	s.wantMatch(s.succeed("nqueens count 12 --estimate"+onPoCL), `(?s)^time +about .*kernel +gpu\n`)
	s.wantMatch(s.succeed("nqueens benchmark 9 --runs 1 --skip shift --kernel go,gpu --device 0"),
		`^n = 9: 352 solutions\nprogram.*\ngo .*\ngpu .*\n$`)
	s.start("nqueens count 26 --timeout 2s"+onPoCL).want(3, "", "gave up at --timeout")
}

func TestTwoDevicesCountAtOnce(t *testing.T) {
	s := newPoCLSandbox(t).withEnv("POCL_DEVICES=pthread pthread")
	testkit.Slow(t)
	const both = `"total":"2279184".*"threads":6`
	s.wantMatch(s.succeed("nqueens count 15 --json --kernel gpu --device 1,0"), both)
	// Devices that are GPUs need not be named.
	s = s.withFaultyLibrary()
	s.wantMatch(s.succeed("nqueens info"), `(?m)^kernels .* gpu\n(.*\n)*device 1 `)
	s.wantMatch(s.succeed("nqueens count 15 --json --kernel gpu"), both)
}

func TestGPUAndCPUShareACheckpointAndAuditEachOther(t *testing.T) {
	s := newPoCLSandbox(t)
	testkit.Slow(t)
	s.succeed("nqueens count 15 --part 1/2 --checkpoint gpu.ckpt" + onPoCL)
	s.succeed("nqueens count 15 --part 2/2 --checkpoint cpu.ckpt --kernel go")
	s.start("nqueens merge gpu.ckpt cpu.ckpt").want(0, "2279184\n")
	if s.recordsOf("gpu.ckpt", "gpu") == 0 || s.recordsOf("gpu.ckpt", "go") == 0 {
		t.Errorf("want tasks from the GPU, and the self-check's from the CPU:\n%s", s.read("gpu.ckpt"))
	}
	s.wantMatch(s.succeed("nqueens audit cpu.ckpt --sample 99"+onPoCL), `kernel .*gpu.*\n.*\ndifferences: 0`)
	if report := s.succeed("nqueens audit gpu.ckpt --sample 99" + onPoCL); strings.Contains(report, "gpu") {
		t.Errorf("the GPU checks its own results:\n%s", report)
	}
	s.start("nqueens count 15 --checkpoint cpu.ckpt"+onPoCL).want(0, "2279184\n")
}

func TestGPUFaultsLeaveTheCheckpointWhole(t *testing.T) {
	s := newPoCLSandbox(t)
	testkit.Slow(t)
	const count = "nqueens count 16 --checkpoint q.ckpt"
	s.succeed(count + " --part 1/3")
	empty := t.TempDir()
	s.check(os.WriteFile(empty+"/libOpenCL.so.1", nil, 0o666))
	faulty := s.withFaultyLibrary()
	for _, c := range []struct {
		sandbox
		pattern string
	}{
		{s.withEnv("LD_LIBRARY_PATH=" + empty), "cannot load the OpenCL library .*; install"},
		{s.withEnv("OCL_ICD_VENDORS=" + empty), "finds no device; install"},
		{faulty.withEnv("FAULT=clBuildProgram 1 -11"), `device 0 \(.*\) cannot compile .*; update its driver`},
		{faulty.withEnv("FAULT=clEnqueueNDRangeKernel 200 -4"), `device 0 \(.*\) is out of memory .*; close other`},
		{faulty.withEnv("FAULT=clEnqueueReadBuffer 50 -5"), `device 0 \(.*\) stopped working .*; try again`},
	} {
		before := s.read("q.ckpt")
		p := c.start(count + onPoCL)
		p.want(2, "")
		s.wantMatch(p.stderr.String(), "(?m)^nqueens: .*"+c.pattern)
		if !strings.HasPrefix(s.read("q.ckpt"), before) {
			t.Fatalf("records were lost:\n%s", s.read("q.ckpt"))
		}
	}
	s.start(count+onPoCL).want(0, "14772512\n")
	s.wantNoRepeats("q.ckpt")
}

func TestAGPUWorkerIsKilledInAMixedCluster(t *testing.T) {
	s := newPoCLSandbox(t)
	testkit.Slow(t)
	c := s.serve(busyN + " --checkpoint q.ckpt --listen 127.0.0.1:0 --lease 2s --recheck 50%")
	release := c.connect().holdTask()
	onGPU := c.work(onPoCL)
	onGPU.await(func() bool { return s.recordsOf("q.ckpt", "gpu") > 0 })
	onGPU.signal(syscall.SIGKILL)
	onGPU.want(-1, "", "kernel gpu")
	onCPU, another := c.work(""), c.work(onPoCL)
	c.awaitWorker(onCPU, "joined")
	c.awaitWorker(another, "joined")
	c.awaitWorker(onGPU, "fell silent")
	release()
	c.want(0, busyTotal)
	onCPU.want(0, "", "the count is done")
	another.want(0, "", "the count is done")
	s.wantNoRepeats("q.ckpt")
	s.wantMatch(s.succeed("nqueens audit q.ckpt --sample 99"), "differences: 0")
}
