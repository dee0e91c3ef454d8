package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/nqueens/nqueens"
	"github.com/nqueens/nqueens/internal/lesson"
)

func TestGalleryHoldsEverySolutionOnce(t *testing.T) {
	// OEIS A000170 and A002562.
	totals, classes := []int{1: 1, 0, 0, 2, 10, 4, 40, 92, 352}, []int{1: 1, 0, 0, 1, 2, 1, 6, 12, 46}
	for n := 1; n < len(totals); n++ {
		collect := func(grouped bool) (groups [][]lesson.NumberedSolution) {
			for page, pages := 1, 1; page <= pages; page++ {
				g := call[gallery](t, fmt.Sprintf("/api/solutions?n=%d&grouped=%v&page=%d", n, grouped, page), "")
				groups, pages = append(groups, g.Groups...), g.Pages
			}
			return groups
		}
		all, grouped := slices.Concat(collect(false)...), collect(true)
		if len(all) != totals[n] || len(grouped) != classes[n] || len(slices.Concat(grouped...)) != totals[n] {
			t.Fatalf("n = %d: %d solutions in %d classes, want %d in %d", n, len(all), len(grouped), totals[n], classes[n])
		}
		for i, s := range all {
			if nqueens.Verify(s.Cols) != nil || s.Number != i+1 || i > 0 && slices.Compare(all[i-1].Cols, s.Cols) >= 0 {
				t.Errorf("n = %d: %+v is wrong or out of order", n, s)
			}
			mirror := slices.Clone(s.Cols)
			slices.Reverse(mirror)
			if !slices.ContainsFunc(grouped[s.Class-1], func(other lesson.NumberedSolution) bool { return slices.Equal(other.Cols, mirror) }) {
				t.Errorf("n = %d: the class of %+v lacks its mirror image", n, s)
			}
		}
	}
}

func TestClassSizes(t *testing.T) {
	for n, want := range map[int][]classSize{8: {{8, 11}, {4, 1}}, 12: {{8, 1765}, {4, 18}, {2, 4}}} {
		if got := call[gallery](t, fmt.Sprint("/api/solutions?n=", n), "").ClassSizes; !slices.Equal(got, want) {
			t.Errorf("n = %d: class sizes = %v, want %v", n, got, want)
		}
	}
}

func TestDownload(t *testing.T) {
	for format, want := range map[string]struct{ name, mediaType, content string }{
		"grid": {"queens-1-3-0-2.txt", "text/plain", ".Q..\n...Q\nQ...\n..Q.\n"},
		"svg":  {"queens-1-3-0-2.svg", "image/svg+xml", "</svg>"},
	} {
		w := newServer("").record(newRequest("/api/download?cols=1,3,0,2&format="+format, ""))
		if !strings.Contains(w.Header().Get("Content-Disposition"), want.name) ||
			!strings.HasPrefix(w.Header().Get("Content-Type"), want.mediaType) || !strings.Contains(w.Body.String(), want.content) {
			t.Errorf("%s: got %v %q, want %q", format, w.Header(), w.Body, want)
		}
	}
}
