package web

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/nqueens/nqueens/internal/testkit"
)

// axeScenes each bring the page to a state that axe-core then checks.
var axeScenes = []pageTest{
	{"Learn", func(b *tab) { b.show("#learn?algorithm=arrays&n=6&step=200&language=java") }},
	{"LearnBits", func(b *tab) { b.show("#learn?algorithm=shift&n=4&step=21&language=traced") }},
	{"LearnRemainingColumns", func(b *tab) { b.show("#learn?algorithm=forward-checking&n=4&step=4") }},
	{"LocalSearch", func(b *tab) { b.show("#learn?algorithm=hill-climbing&n=6&seed=2&step=1") }},
	{"Race", func(b *tab) {
		b.show("#race?algorithms=backtrack,shift&n=5&work=300")
		b.wantText("#race-chart", "checkerboard")
	}},
	{"Browse", func(b *tab) { b.show("#browse?n=7") }},
	{"BrowseClasses", func(b *tab) { b.show("#browse?n=5&grouped=true") }},
	{"Play", func(b *tab) {
		b.show("#play?n=8&givens=b4&queens=d5&blocks=a7&heat=true")
		b.wantText("#play-heat-note", "1 completion")
		b.click("#play-hint")
		b.wantCount("#play-board .hinted", 1)
	}},
	{"PlayWithAClash", func(b *tab) {
		b.show("#play?n=5&queens=a1,b2,c3,d4,e5") // The list of clashes is long.
		b.wantText("#play-status", "attack each other")
	}},
	{"PasteDialog", func(b *tab) {
		b.pasteInDialog(".X..\n...Q\nQ...\n..Q.")
		b.wantText("#paste-message", "X means")
	}},
	{"PasteVerdict", func(b *tab) {
		b.pasteInDialog("0 2 4 1 3\n0 3 1 4 4\n1 3 0 2 4\n")
		b.wantText("#paste-caption", "is wrong")
	}},
	{"PasteCause", func(b *tab) {
		b.pasteInDialog("n = 4\n2\nn = 5\n12\nn = 6\n4\nn = 7\n46")
		b.wantText("#paste-verdict .cause", "mirror")
	}},
	{"BadLink", func(b *tab) {
		b.show("#play?n=4&queens=e5")
		b.wantText("#alert", "not a square")
	}},
}

func (b *tab) pasteInDialog(text string) {
	b.Helper()
	b.show("#play")
	b.click("#play-paste")
	b.choose("#paste-text", text)
	b.click("#paste-load")
}

func TestAxeFindsNoViolation(t *testing.T) {
	testkit.Slow(t)
	axe := fetchAxe(t)
	var tests []pageTest
	for _, scene := range axeScenes {
		tests = append(tests, pageTest{scene.name, func(b *tab) {
			scene.run(b)
			b.do(chromedp.Evaluate[chromedp.Void](axe))
			b.do(chromedp.EmulateViewport(1280, 800))
			b.wantNoViolation("desktop")
			b.do(chromedp.EmulateViewport(390, 720, chromedp.EmulateMobile, chromedp.EmulateTouch))
			b.wantNoViolation("phone")
		}})
	}
	runInBrowser(t, servedSite(), tests)
}

// A check that finds nothing proves little, unless it does find the faults that are put there on purpose.
func TestAxeFindsPlantedFaults(t *testing.T) {
	testkit.Slow(t)
	axe := fetchAxe(t)
	runInBrowser(t, servedSite(), []pageTest{{"Play", func(b *tab) {
		b.show("#play?n=4")
		b.do(chromedp.Evaluate[chromedp.Void](axe))
		b.eval(`$("#play-undo").textContent = ""`)
		b.eval(`$("#play-hint").style.cssText = "color: #888; background: #999"`)
		found := b.violations()
		for _, want := range []string{"button-name at #play-undo", "color-contrast at #play-hint"} {
			if !strings.Contains(found, want) {
				b.Errorf("axe-core found %q, want %q among it", found, want)
			}
		}
	}}})
}

// fetchAxe returns the script of axe-core, in the version that .ci/page-tools pins.
// Only the first call on a machine needs the network, since npm keeps a copy.
func fetchAxe(t *testing.T) string {
	if _, err := exec.LookPath("npm"); err != nil {
		testkit.Missing(t, "npm, which installs axe-core, is not on PATH")
	}
	folder := t.TempDir()
	testkit.Check(t, os.CopyFS(folder, os.DirFS(filepath.Join(testkit.Root(t), ".ci", "page-tools"))))
	install := exec.CommandContext(t.Context(), "npm", "ci", "--omit=dev", "--prefer-offline",
		"--ignore-scripts", "--no-audit", "--no-fund", "--no-update-notifier")
	install.Dir = folder
	if output, err := install.CombinedOutput(); err != nil {
		t.Fatalf("npm ci: %v: %s", err, output)
	}
	script, err := os.ReadFile(filepath.Join(folder, "node_modules", "axe-core", "axe.min.js"))
	testkit.Check(t, err)
	return string(script)
}

// wantNoViolation checks what is on the screen, in both themes.
func (b *tab) wantNoViolation(screen string) {
	b.Helper()
	for _, theme := range []string{"light", "dark"} {
		features := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: theme}}
		_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: features})
		testkit.Check(b, err)
		b.want(`$("#theme").ariaPressed`, theme == "dark")
		if found := b.violations(); found != "" {
			b.Errorf("%s, %s theme:\n%s", screen, theme, found)
		}
	}
}

// violations runs axe-core, and returns a line for each element that breaks a rule.
func (b *tab) violations() string {
	b.Helper()
	b.settle()
	b.want("document.getAnimations().length", 0) // Contrast cannot be judged while a color fades.

	// axe-core takes a link such as #learn?n=4 for a broken skip link if it is out of sight. It names a view's state.
	b.want(`axe.configure({rules: [{id: "skip-link", selector: 'a[href^="#"]:not([href*="?"])'}]})`, "undefined")

	// To the default rules this adds the size of targets, from WCAG 2.2.
	const run = `axe.run({rules: {"target-size": {enabled: true}}, resultTypes: ["violations"]}).then(
		({violations}) => violations.flatMap(({id, nodes}) => nodes.map(
			(node) => id + " at " + node.target + ": " + node.failureSummary.replace(/\s+/g, " "))).join("\n"),
		(error) => "axe-core failed: " + error)`
	b.eval(fmt.Sprintf("(window.axeReport = null, %s.then((report) => window.axeReport = report))", run))
	b.want("window.axeReport !== null", true)
	return b.eval("window.axeReport")
}
