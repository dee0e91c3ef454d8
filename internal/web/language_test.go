package web

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"

	"github.com/nqueens/nqueens/internal/lesson"
	"github.com/nqueens/nqueens/internal/message"
	"github.com/nqueens/nqueens/internal/testkit"
	"github.com/nqueens/nqueens/textbook"
)

var placeholder = regexp.MustCompile(`\{(\d)[|}]`)

// catalog reads one of the page's files of translations.
func catalog(t *testing.T, name string) (texts map[string]string) {
	_, object, _ := strings.Cut(string(testkit.Must(page.ReadFile("page/"+name))), "const texts = ")
	testkit.Check(t, json.NewDecoder(strings.NewReader(object)).Decode(&texts))
	return texts
}

// captures returns the first group of each match.
func captures(pattern, text string) (found []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found = append(found, match[1])
	}
	return found
}

// englishTexts returns the English of index.html, and of every call of t in the scripts.
func englishTexts(t *testing.T) (texts []string) {
	for _, entry := range testkit.Must(page.ReadDir("page")) {
		source := string(testkit.Must(page.ReadFile("page/" + entry.Name())))
		if filepath.Ext(entry.Name()) == ".js" {
			texts = append(texts, captures(`\bt\("(.*?)"[,)]`, source)...)
		}
		if calls := captures(`\bt\(([^"].*)`, source); len(calls) > 0 && entry.Name() != "language.js" {
			t.Errorf("%s calls t without a literal string: %q", entry.Name(), calls)
		}
	}
	_, body, _ := strings.Cut(string(testkit.Must(page.ReadFile("page/index.html"))), "<body>")
	body = regexp.MustCompile(`(?s)<!--.*?-->|<(p lang|[^>]* translate="no")[^>]*>[^<]*`).ReplaceAllString(body, "<br>")
	for _, text := range append(captures(`>([^<]+)`, body), captures(`(?:label|title|placeholder)="(.*?)"`, body)...) {
		if regexp.MustCompile(`\pL\pL`).MatchString(text) {
			texts = append(texts, strings.Join(strings.Fields(text), " "))
		}
	}
	return texts
}

func TestEveryTextOfThePageIsTranslated(t *testing.T) {
	chinese, texts := catalog(t, "zh.js"), englishTexts(t)
	for _, text := range texts {
		if chinese[text] == "" {
			t.Errorf("page/zh.js lacks %q", text)
		}
	}
	values := func(text string) []string {
		return slices.Compact(slices.Sorted(slices.Values(captures(placeholder.String(), text))))
	}
	for english, translation := range chinese {
		// Chinese has no plural and no ordinal suffix.
		needed := regexp.MustCompile(`\{\d\|.*?\}|(\{0\})\{1\}`).ReplaceAllString(english, "$1")
		if !slices.Contains(texts, english) {
			t.Errorf("page/zh.js translates %q, which the page does not use", english)
		} else if !slices.Equal(values(translation), values(needed)) {
			t.Errorf("%q and %q show different values", english, translation)
		}
	}
}

func TestEveryFixedTextOfTheServerIsTranslated(t *testing.T) {
	var texts []string
	for _, a := range textbook.Exhaustive() {
		texts = append(texts, a.Name(), a.Summary())
		for _, listing := range lesson.Listings(a.Name()) {
			texts = append(texts, captures(`(?://|#) (.*)`, listing.Source)...)
		}
	}
	for _, search := range textbook.LocalSearches() {
		texts = append(texts, search.Name(), search.Summary())
	}
	chinese := message.Chinese.Phrases()
	for _, text := range texts {
		if chinese[text] == "" {
			t.Errorf("the catalog lacks %q", text)
		}
	}
}

func testLanguageSwitch(b *tab) {
	b.speak("fr,zh-CN,en")
	b.show("#play?n=4&queens=a1,b2")
	b.want("document.documentElement.lang + document.title", "zh-CN试玩 · N 皇后")
	b.wantText("#play-status", "b2 和 a1 在同一副对角线上，互相攻击。")
	b.click(`[aria-label="d1，会被攻击"]`)
	b.click("#language")
	b.wantText("#play-status", "3 of 4 queens")
	b.wantText("#play-hint", "Hint")
	b.click("#play-undo")
	b.wantText("#play-status", "2 of 4 queens")
	b.do(chromedp.Reload())
	b.wantText("#play-status", "attack each other")

	b.click("#language")
	b.show("#learn?step=3")
	b.wantText(explanation, "尝试 (1,0)：与 (0,0) 的皇后在同一列上，剪枝。")
	b.wantText(markedLine, "// 尝试")
	b.show("#browse?n=8&grouped=true")
	b.wantText("#browse-summary", "）和 1 类")
}

// wantNoEnglish fails if a text or a label in an element holds an English word that is not a name.
func (b *tab) wantNoEnglish(selector string) {
	b.Helper()
	names := "checkerboard nqueens count verify solve English LeetCode FEN JSON DIMACS MiniZinc Essence XCSP ASP SVG Home End Delete Ctrl"
	for _, a := range textbook.Exhaustive() {
		names += " " + a.Name()
	}
	for _, search := range textbook.LocalSearches() {
		names += " " + search.Name()
	}
	b.want(fmt.Sprintf(`$$(%q).filter((e) => !e.closest("[translate=no], #learn-source"))
		.flatMap((e) => [e.ariaLabel, e.title, e.label, ...[...e.childNodes].map((node) => node instanceof Text && node.data)])
		.flatMap((text) => (text || "").match(/[a-z][a-z-]{2,}/gi) ?? []).filter((word) => !%q.split(" ").includes(word))`,
		selector+", "+selector+" *", names), "")
}

func testNoEnglishInChinese(b *tab) {
	b.speak("zh-CN")
	links := []string{
		"#race?n=4&work=200", "#browse?n=6&grouped=true", "#browse?n=2", "#browse?n=4&page=7", "#learn?algorithm=错",
		"#play?n=6&givens=b6&queens=a1,a2,b2,c2&blocks=a1&excluded_diags=2&heat=true",
	}
	for _, a := range textbook.Exhaustive() {
		links = append(links, "#learn?n=4&step=4&algorithm="+a.Name())
	}
	for _, search := range textbook.LocalSearches() {
		links = append(links, "#learn?step=1&algorithm="+search.Name())
	}
	for _, link := range links {
		b.show(link)
		if strings.HasPrefix(link, "#race") {
			b.wantText("#race-chart", "checkerboard")
		}
		b.wantNoEnglish("body")
	}

	b.show("#play")
	b.click("#play-paste")
	for text, want := range map[string]string{
		".X..\n...Q\nQ...\n..Q.": "第 1 行第 2 个字符：X 可能表示皇后、空格或障碍，请用 “X 表示” 指明",
		"2 2 1 1":                "请选择 “起始列号：0” 或 “起始列号：1”",
		"0 9":                    "9 超出了棋盘，列表里有 2 个数，列号的范围是 0 到 1",
		"[1, 3, 0":               "但内容已经结束",
		" ":                      "文本里没有棋盘",
		"n = 100;":               "画不了边长为 100 的",
		"724":                    "请用 “棋盘大小” 指明",
		"1 3 0 2\n错误":            "是出错信息；不属于答案的文字可以用 “要忽略的文字” 排除",
	} {
		b.choose("#paste-text", text)
		b.click("#paste-load")
		b.wantText("#paste-message", want)
		b.wantNoEnglish("#paste")
	}
	for text, want := range map[string]string{
		strings.Repeat("0 ", 69) + "69": "正确 0 个，错误 1 个",
		"46":                            "规律：这正好是一半",
		"0 1 2 3\n0 1 3 2\n1 3 0 2\n1 3 0 2\n总数：4": "正确 1 个，错误 2 个，重复 1 个，遗漏 1 个",
	} {
		b.choose("#paste-text", text)
		b.click("#paste-load")
		b.wantText("#paste-verdict", want)
		b.wantNoEnglish("#paste")
	}
}
