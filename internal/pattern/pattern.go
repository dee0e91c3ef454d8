// Package pattern holds every regular expression with which boards and totals are read.
//
// A pattern recognizes a known form. None may decide that unknown prose is harmless,
// because every such rule lets some constraint or wrong answer through.
package pattern

import (
	"slices"
	"strings"
)

// Numbers and words.
var (
	Number       = define("92", `\d+`)
	SignedNumber = define("-1", `\B-\d+|\d+`)
	Word         = define("No", `[^\x00-\x7f\PL]|\x{fffd}|[A-PR-WYZa-pr-wyz]\pL|\pL[A-PR-WYZa-pr-wyz]`) // but not QX
	NotText      = define("<svg", `^\x{fffd}PNG|^<svg|[\x01-\x08\x0e-\x1a]`)
	Color        = define("\x1b[33m", `\x1b\[[\d;]*m`)
	Name         = define("CS", `[A-Za-z_]$`) // before a number
	Square       = define("(0, 2)", `[\[(]\s*(?:\d+|\pL)\s*(?:,|] ?\[)\s*(?:\d+|\pL)\s*[\])]`)

	// Measure matches a date, a time, an amount with its unit, a version, a path, or a size such as 8x8.
	Measure = define("12 ms", `20\d\d[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]20\d\d|\d+(?::\d\d)+(?:[.,]\d+)?\b`+
		`|(?:\d+m)?[\d.]*\d ?(?:(?i:[mnuµμ]?s|\w*sec(?:ond)?s?|min(?:ute)?s?|[KMG]i?B|bytes)\b|%|[毫微纳]?秒)`+
		`|\d+ ?мс|\d+(?:st|nd|rd|th)\b|\d+(?:\.\d+){2,}|\S*[\\/]\pL\pL\S*|\d+[xX×*]\d+`)
)

// Comments, headings and labels.
var (
	Comment      = define("# a note", `^(?:[%$]|//|# .*(?:[A-Za-z]{3}|[^\x00-\x7f]\pL)|language (?i:essence))`)
	BlockComment = define("/* a note */", `^(?:/\*|%\*(?:$|[^*]|.*\*%))`) // but not MiniZinc's banner, %*****
	Ordinal      = define("--- 2 ---", `^[^\pL\d.]*(?:\pL ?)?\d+[^\pL\d]*$`)
	TwoNumbers   = define("1, 3", `\d[\s,;]+-?\d`)
	Serial       = define("Solution 2", `(?i)(?:^|:)\W*(?:solution|answer|解法?|方案)\s*\d+|(?:第|\b(?:no\.|test|case))\s*#?\d+|#\d+`)
	Step         = define("[1][3]=true",
		`^[\pL ]*(?:[\[(]\d+(?:] ?\[|, ?)\d+[\])]\s*)+(?:is|[-=:>]+)\s*(?i:true|false)[;,.]?$`)

	// Heading matches the only text that a puzzle may have besides comments: a title made of a few known
	// words, a code fence, a spreadsheet's "sep=;", or a tag of a chess game. No number may follow "queen".
	Heading = define("My 8 queens board", `(?i)^[-=*_:;,."'()\[\]|\s]*(?:(?:`+
		`(?:(?:puzzle|problem|(?:chess)?board|example|exercise|homework|question|task|level|instance|test|case|solution|n[ -]?queen)s?`+
		`|no\.|#|第|题目?|问题|谜题|棋盘|练习|作业|例题?|解)(?:[\s:#]*(?:\d+(?:\.\d+)?|[一二三四五六七八九十]+))?`+
		`|(?:(?:n ?= ?)?\d+|eight|[n一二三四五六七八九十]+)?[ -]?(?:queens?|皇后)|\d+ ?[x×] ?\d+|my|the|input|initial|starting|position|我的|初始`+
		`)[-=*_:;,."'()\[\]|\s]*)+$|^\x60{3}\w*$|^sep=.$|^\[(?:Event|Site|Date|Round|White|Black|Result|SetUp) ".*"]$`)

	NoSolution = define("No solutions found.", `(?i)\b(?:unsat(?:isfiable)?|infeasible|unsolvable)\b`+
		`|(?:^|\b(?:n|solutions?|result|output|answer):)\W*(?:false|no|none|null|nil|\[\s*]|(?:im|not )possible)\W*$`+
		`|\bno (?:valid |possible |feasible )?(?:solution|answer|way|placement|arrangement)s?`+
		`(?:\W*$|(?: was| were| is| are| can be)? (?:found|exists?|possible)(?:\W*$| for\b)| for\b| to place)`+
		`|\bsolutions? (?:does ?n[o']t exist|do not exist|(?:is )?not (?:found|possible))`+
		`|(?:can ?not|can't|could ?n[o']t|(?:im|not )possible to) (?:be )?(?:place|solve|find (?:a|any) solution)`+
		`|keine lösung|(?:no hay|pas de|sem) solu|нет решени|解なし`+
		`|无解|(?:没有|未找到|不存在|找不到)\pL{0,4}(?:解|解法|方案)\PL*$|无法(?:放置|摆放)`)
)

// Grids.
var (
	CellBrackets   = define("][", cellBrackets)
	BracketedCells = define(" ][Q][ ", `^ ?.? ?(?:`+cellBrackets+` ?.? ?)+$`)
	Frame          = define("| . | Q |", `^\s*\|((?:[^|]+\|)*[^|]+)\|\s*$`)

	// Ranks split a row into its left label, its cells and its right label.
	Ranks = []*Regexp{
		define("8. Q . . 8", dottedRank+rankAfter),
		define("8. Q . .", dottedRank+`(.*)()$`),
		define("8 | . Q | 8", rankBefore+rankAfter),
		define("第8行:.Q", rankBefore+`(.*)()$`),
		define(". Q 8", `^()`+rankAfter),
	}
)

const (
	cellBrackets = `[\])] ?[\[(]`
	dottedRank   = `^[ |"]*(\d+)\.[\s,;] *`
	rankBefore   = `^[ |"\pL]*(\d+)行?[":)]? *[,;\t]?`
	rankAfter    = `(.*?)[,;\t]? *"?(\d+)[ |"]*$`
)

// Lists and mappings.
var (
	ThreeNumbers = define("1 3 0", `^-?\d[\d.]*(?:[\s,;|]+-?\d[\d.]*){2}(?:$|[\s,;|])`)
	Numbering    = define("2) 1 3 0 2", `^\d+(?:[:)]|-+$|\s*\[|\.\s+(?:\d+[\s,]|[^\d\s]))`)
	NumberedList = define("2\t1 3 0 2", `^\d+(?:\t *| {3,})\d+(?:,? {1,2}\d+){3,}$`)
	PlainList    = define("1, 3, 0, 2", `\d+(?:(?:, ?\d+){3,}|(?: +\d+){3,})`)
	IndexLabels  = define(" 0: 1: 2:", `^(?:\s*\d+:)*`) // which MiniZinc prints around a matrix

	// ListStart does not match a title such as "[INFO] done", "(12 ms)" or "[1] Done".
	ListStart = define("[1, 3", `^{|^[\[(]\s*(?:$|[\[({\])"'|]|//|-?\d[\d.e+]*\s*(?:$|[,;\s]\s*(?:-?\d|$))`+
		`|(?:[Qq._#Xx-]+|(?i:true|false|none)|\S)\s*(?:$|,|(?:\s\S){3})|[Qq._#Xx-]+(?:\s*]|\s+[Qq._#Xx-])|[^\w\s]{4}|[A-Z*+]{4,},`+
		`|[\w.]+\(|\pL*_?\d+\s*[=:]\s*\d+[,\]])|^\[\s*-?\d+\s*,?][\s,;.]*(?:$|\[\d])|^\(\d+,\)`)
	// LongList matches what is a board after just any word, unlike "queens(N, Qs)" and "int[]".
	LongList = define("(1, 3, 0", `^\[\s*["']|^.\s*(?:$|[\[({]|(?:[^\])},\s]+[,\s]+){2}[^\])}\s])`)

	// NotMapping matches decimals, and what is read as a list.
	NotMapping  = define("[(0, 1)", `^\s*{|[\[({]\s*[\[({|]|\d\.\d|\d[eE]\+\d|\[[^\]]*$|\[\s*[\w.]+\(`)
	SetToOne    = define("x[0,1] = 1", `^(\D*\d+[^\d=]+\d+\D?)\s*=\s*1$`)
	RowOrColumn = define("column", `(?i)(row|rank|行)|col|file|列`)
	// MappingWords matches what may stand around the numbers of a mapping that certainly places queens.
	MappingWords = define("row:column", `(?i)^(?:queen|row|col(?:umn)?|at|in|on|is|[qx第行列\[\](),:;=_]|[-=]>)*$`)
)

// Chess and the files of solvers.
var (
	// FENStart matches ranks with a Q, or enough empty ones that they are no date or "page 2/2".
	FENStart = define("1Q2/3Q", `^(?:[\dQq]*[Qq]\d*/[\dQq]|\d+/[\d/]*[Qq]|(?:[\dkqrbnpKQRBNP]+/){3}`+
		`|(?:[Qq1]|2/2|3/3/3) w -|3/3/3|2/2$)`)
	FENFields = define("w - - 0 1", `^[\s,;"']*(?:[wb](?:\s+(?:-|[KQkq]+|[a-z]+\d+|\d+)){0,4})?[\s,;"'\]]*$`)

	Assignment = define("letting n be ",
		`^(?:(?:(?:letting|#const)\s+|int\s*:\s*)?([A-Za-z_]\w*)\s*(?:=|\sbe\b)|([nN])\s*:)[ \t]*`)
	Bracketed   = define("array2d(", `^(?:[\[{]|\((?:$|[\d\[(])|array\w*\()`)
	SizeInTitle = define("8: 92 solutions", `^\d+(?:[\s,:]+[(\pL\d]|[^\x00-\x7f])[^=]*$`) // after "n = "
	BaseField   = define("one_indexed", `(?i)^(?:(?:index|zero|one|0|1)[ _-]?)?(?:based?|indexed|indexing)$`)

	SATLine   = define("s SATISFIABLE", `^(?:c(?:$|\s)|s [A-Z ]+$|v(?:$|\s+-?\d)|p cnf\b)`)
	KnownAtom = define("block(1,2).", `^(?:num|row|col|block|blocked|queen|q) ?\(\s*-?\d`)
	OnlyAtoms = define("d(1) at(1,2)", `^\s*(?:-?[a-z]\w*(?:\([\w,. ]+\))?\.?(?:\s+|$))+$`)
)

// Totals, and the words around them.
var (
	// Quantity also matches the zero byte that stands in for a Measure.
	Quantity  = define("14,200", `\x00|\B-\d+|\d{1,3}(?:[,_]\d{3})+\b|\d+(?:\.\d+)?(?:[eE]\+?\d+)?`)
	ShortList = define("[0 2]", `\[[\d, ]*]|\(\d+ ?- ?\d+\)|\b0\.\d+`) // or a range, or a fraction
	ClauseEnd = define(", ", `,\D|[;。!]|\([^)\d]+\d|\(\d+[^\d)]|\.\s|一共`)
	Size      = define("8 queens", `(?i)\b(?:n|size)"?\s*(?:[=:]|is|of|为)?\s*(\d+)|(\d+)[\s-]*(?:queens?|个?皇后|阶)`+
		`|(\d+)\s*[x×*]\s*\d+|(?:\b[qf]|queens?)\((\d+)\)|\bfor (\d+)(?:\s*:|\.?$)|皇后(?:数量?|个数)\PL{0,3}(\d+)`)
	SizeHeading = define("n = 8", `(?i)^\W*n ?= ?\d+\W*$`)

	// Prompt also matches text that is not UTF-8, whose words cannot be known.
	Prompt = define("Enter the size", `(?i)^\W*(?:(?:please )?(?:enter|input)|请?输入|n$)|size|\bqueens\W*$|\x{fffd}`)

	Solutions = define("solutions", `(?i)solutions|solution\(s|\b(?:ways|models|answers|arrangements|formas)\b`+
		`|soluciones|soluções|soluzioni|lösung|решени|çözüm|해|通り|[解摆放排]法|方案|[种个组]\pL{0,5}解|解的?[总个]?数`)
	// Total matches a whole phrase that can only announce the total.
	Total = define("the count is", `(?i)^[^\pL\x{fffd}]*(?:(?:total\w*|count|cnt|sum|ans|answer|res|result|output|solution`+
		`|found|the|there|is|are|in|of|for|nombre|anzahl|всего|总数|总计|合计|结果|答案|输出|找到|[一总]?共计?|[为是有个种组解])`+
		`[^\pL\x{fffd}]*)+$`)
	UpToSymmetry  = define("unique", `(?i)unique|distinct|fundamental|symmetr|本质|独立|对称|不同`)
	OtherQuantity = define("nodes", `(?i)time|elapsed|duration|memory|thread|version|code|node|step|attempt|call|check`+
		`|depth|limit|backtracks|branch|placements|placed|permutation|comparison|iteration|operation|conflict|pairs`+
		`|homework|exercise|assignment|expect|should|correct|error|warning|invalid|partial|duplicate|show|searching`+
		`|\b(?:tr(?:y|ying|ies|ied)|rows?|col(?:umn)?s?|line|first|last|max|lab|id|date|return)\b|problem\W*$`+
		`|次|耗时|时间|节点|尝试|判断|前|应|正确|学号|实验`)

	Crash = define("IndexError: list index out of range", `(?i:\berror(?::|\[| \d|$)|\berrno\b|traceback|\bpanic`+
		`|\bfatal\b|segmenta|segmento|сегментир|speicherzugriff|core dumped|^\W*(?:\w+: )?(?:abort|killed|terminated)`+
		`|\bassertion|terminate called|double free|stack smashing|invalid pointer|corrupted|illegal instruction`+
		`|command not found|no such file|undefined reference|\busage:|\btimeout|timed out|limit exceeded|exception(?::| in |$)`+
		`|(?:exit(?:ed with)?|return) (?:code|status|value) -?[1-9]|total.*[:=] *(?:none|null|nan|undefined)$)`+
		`|[a-z](?:Error|Exception)\b|KeyboardInterrupt|错误|异常`)
)

// IsBoardInDigits reports whether word could be a solution in the old notation,
// 15863724, with each column once. Shorter numbers are left out, since sizes 2 and 3 have no solution.
func IsBoardInDigits(word []byte) bool {
	sorted := string(slices.Sorted(slices.Values(word)))
	return len(word) >= 4 && (strings.HasPrefix("0123456789", sorted) || strings.HasPrefix("123456789", sorted))
}
